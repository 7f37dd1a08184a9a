//! The page to project: the ranking, who beat whom, and a board that replays any game.
//!
//! The whole class sees it. So it has no error message, and names nobody who is not ranked.

use super::Options;
use super::game::Opening;
use super::league::{League, Line};
use crate::class::Class;
use crate::report::{self, count};
use anyhow::Result;
use serde_json::{Value, json};

pub fn render_page(
    class: &Class,
    league: &League,
    opening_count: usize,
    options: &Options,
) -> Result<String> {
    let ranked: Vec<&Line> = league.lines.iter().filter(|line| line.rank.is_some()).collect();
    let context = json!({
        "title": format!("{}: {}", options.game.get_title(), class.name),
        "style": include_str!("page.css"),
        "script": include_str!("replay.js"),
        "players": count(ranked.len(), "player"),
        "games": count(league.games.len(), "game"),
        "openings": count(opening_count, "opening"),
        "seconds": options.time_limit.to_string(),
        "lines": ranked.iter().map(|line| build_row(league, &ranked, line)).collect::<Value>(),
        "results": build_replay_data(league, &ranked),
    });
    report::page(include_str!("page.html"), &context)
}

/// 3.5 becomes "3½".
fn halves(points: f64) -> String {
    match format!("{points}").strip_suffix(".5") {
        Some("0") => "½".to_string(),
        Some(whole) => format!("{whole}½"),
        None => format!("{points}"),
    }
}

fn build_row(league: &League, ranked: &[&Line], line: &Line) -> Value {
    let squares = ranked.iter().map(|other| json!(square(league, line.entry, other.entry)));
    json!({
        "rank": line.rank, "name": line.name, "squares": squares.collect::<Value>(),
        "numbers": [halves(line.points()), line.wins, line.draws, line.losses],
    })
}

/// What one player took from another, if they met.
fn square(league: &League, one: usize, other: usize) -> Option<Value> {
    let games =
        league.games.iter().filter(|game| [[one, other], [other, one]].contains(&game.players));
    let points =
        games.clone().map(|game| game.winner.map_or(0.5, |winner| f64::from(winner == one)));
    let (points, half) = (points.reduce(|sum, more| sum + more)?, games.count() as f64 / 2.0);
    let tint = if points == half {
        ""
    } else if points > half {
        "good"
    } else {
        "bad"
    };
    Some(json!({ "tint": tint, "pair": format!("{one} {other}"), "points": halves(points) }))
}

/// What `replay.js` reads.
fn build_replay_data(league: &League, ranked: &[&Line]) -> Value {
    let players = ranked.iter().map(|line| json!({ "id": line.entry, "name": line.name }));
    let games = league.games.iter().map(|game| {
        let stones = match game.opening {
            Opening::Stones(start) => json!({ "pile": start.left(), "maxTake": start.limit() }),
            Opening::ConnectFour(_) => Value::Null,
        };
        let [x, o] = game.players;
        json!({
            "x": x, "o": o, "stones": stones, "moves": game.moves, "winner": game.winner,
            "isForfeit": game.forfeit.is_some(),
        })
    });
    json!({ "players": players.collect::<Value>(), "games": games.collect::<Value>() })
}
