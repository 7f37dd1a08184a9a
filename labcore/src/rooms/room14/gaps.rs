//! Searching for the gaps in a machine's training.

use super::{Machine, ROOM, WHITE_WINS};
use crate::rooms::prelude::*;
use crate::rooms::shared::pawns::{RED, at_each_stage, positions, trained};

type FindWin = fn(&Hexapawn, &Machine) -> Vec<PawnMove>;

fn find_win(game: &Hexapawn, machine: &Machine) -> Vec<PawnMove> {
    let from_here = machine.copy();
    from_here.inside().start = *game;
    let won = from_here.how_to_beat(RED).map_or_default(|played| played.moves());
    won.into_iter().step_by(2).collect()
}

/// Plays White's moves against the machine's heaviest drawers, or says why that cannot be done.
fn act_out(
    game: &Hexapawn,
    machine: &Machine,
    line: &[PawnMove],
) -> Result<Match<Hexapawn>, String> {
    let mut played = Match::new(game);
    for chosen in line {
        let so_far = words::list(played.moves(), "and");
        played.play(*chosen).map_err(|why| format!("Moves so far: {so_far}. Then: {why}"))?;
        if let Some(reply) = machine.heaviest_moves(&played.position()).first() {
            played.advance(Ok(*reply));
        }
    }
    Ok(played)
}

/// White's moves in a game that beats a machine's heaviest drawers, or none if there is no such game.
pub static FIND_WIN: Exercise<FindWin> = Exercise {
    room: &ROOM,
    name: "find_win",
    built_in: find_win,
    trial: |answer, trial| {
        let mut games = positions(&Hexapawn::new());
        games.retain(|game| game.to_move() != RED);
        for (practice, seed) in [(0, 0), (10, 1), (30, 2), (30, 3), (100, 4), (500, 5)] {
            let machine = trained(practice, seed);
            // Later positions come first, as they have less to search.
            for game in games.iter().rev() {
                let call = format!("find_win(&this_position, &machine_after_{practice}_games)");
                trial.about_position(call, game);
                let (known, line) = (find_win(game, &machine), answer(game, &machine));
                if known.is_empty() {
                    trial.equal(known, line).remark("White cannot beat this machine from here.")?;
                    continue;
                }
                let (wins, remark) = match act_out(game, &machine, &line) {
                    Ok(played) if line.is_empty() => (played.is_over(), "There is a win.".into()),
                    Ok(played) => (played.outcome() == WHITE_WINS, "That does not win.".into()),
                    Err(why) => (false, why),
                };
                let expected = format!("White's moves in a won game, such as `{known:?}`");
                trial.require(wins, expected, line).remark(&remark)?;
            }
        }
        Ok(())
    },
};

/// Plays out the win that your `find_win` finds against a machine, and marks the machine's mistake.
///
/// ```
/// use labcore::rooms::room14 as room;
/// let shown = room::expose(&room::rookie(), |_, _| todo!());
/// assert!(shown.to_string().contains("and you win"));
/// ```
pub fn expose(machine: &Machine, find_win: FindWin) -> Panel {
    let (find_win, start, lent) = (FIND_WIN.or_built_in(find_win), machine.start(), machine.copy());
    let line = guarded(move || find_win(&start, &lent));
    if line.is_empty() {
        let none = "Every one of White's choices has been tried. This machine cannot be beaten.";
        return Panel::new().note(Tone::Plain, none);
    }
    let played = act_out(&start, machine, &line).unwrap_or_else(|why| panic!("{why}"));
    assert!(
        played.outcome() == WHITE_WINS,
        "Your function gave {line:?}, which does not beat this machine."
    );
    let judged = judge_match(&played);
    let told = format!("Play {}, and you win.", words::list(&line, "and"));
    let panel = Panel::new().text(&told).then(judged.panel());
    let turns = played.history();
    match judged.mistakes().iter().map(|place| &turns[*place]).rfind(|turn| turn.side == RED) {
        Some(slip) => {
            let visits = words::count(machine.visits(&slip.position), "game");
            let why = format!("The box that chose {} was opened in {visits}:", slip.chosen);
            panel.text(&why).then(machine.show_boxes(&[slip.position]))
        }
        None => panel,
    }
}

const MACHINES: u32 = 100;
const STOPS: [u32; 7] = [0, 25, 50, 100, 200, 400, 1000];

/// Trains a hundred machines, and every so often has your `find_win` try to beat each of them.
///
/// ```
/// use labcore::rooms::room14 as room;
/// let shown = room::survey(|_, _| todo!());
/// assert!(shown.to_string().contains("Unbeatable:"));
/// ```
pub fn survey(find_win: FindWin) -> Panel {
    let find_win = FIND_WIN.or_built_in(find_win);
    let unbeatable = for_each_seed(MACHINES, move |seed| {
        at_each_stage(&STOPS, seed, |machine| find_win(&Hexapawn::new(), machine).is_empty())
    });
    let counts: [u32; STOPS.len()] =
        std::array::from_fn(|stop| unbeatable.iter().map(|run| u32::from(run[stop])).sum());
    let chart = Chart::new(&format!("{MACHINES} machines"), "games of training", "machines")
        .categories(&STOPS.map(words::number))
        .bars("cannot be beaten", &counts.map(f64::from));
    let told = [4, 6].map(|stop| format!("{} after {}", counts[stop], words::number(STOPS[stop])));
    chart.panel().text(&format!("Unbeatable: {} games.", words::list(told, "and")))
}
