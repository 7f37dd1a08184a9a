//! A made-up class of 30, with everything wrong with it that we could think of.

use crate::hand_in::{HandIn, progress, solution, write};
use crate::teacher::Desk;
use std::fs;

/// Windows allows no angle brackets in a folder's name.
pub const SCRIPT: &str =
    if cfg!(windows) { "Student 12 &amp; co" } else { "Student 12 <script>alert(12)" };
pub const FORMULA: &str = "=Student 11";
pub const ACCENTS: &str = "Élève 09 à côté";

fn name(number: usize) -> String {
    match number {
        9 => ACCENTS.into(),
        11 => FORMULA.into(),
        12 => SCRIPT.into(),
        _ => format!("Student {number:02}"),
    }
}

fn entry(body: &str) -> String {
    format!("fn ai_move(board: &ConnectFour, side: Side) -> usize {{\n    {body}\n}}\n")
}

/// An entry that wins or blocks when it can, and otherwise asks `quiet_move`, in another cell.
fn careful(quiet_move: &str) -> HandIn {
    let urgent = "let urgent = [board.cols_to_win(side), board.cols_to_win(side.other())].concat();
    if urgent.is_empty() { quiet_move(board.moves()) } else { urgent[0] }";
    let helper = format!("fn quiet_move(free: Vec<usize>) -> usize {{ {quiet_move} }}");
    HandIn::blank(28).add(&helper).attempt("ai_move", &entry(urgent), "passed")
}

fn room_28(number: usize) -> Option<HandIn> {
    let broken = |body: &str| HandIn::blank(28).attempt("ai_move", &entry(body), "failed");
    Some(match number {
        13 => {
            HandIn::blank(28).attempt("ai_move", &entry("board.ai_move(side).unwrap()"), "passed")
        }
        17 => HandIn::blank(28).refused("ai_move", &entry("\"three\""), "mismatched types"),
        18 => broken("loop { println!(\"thinking\"); }"),
        19 => broken("std::hint::black_box(ai_move(board, side)) + 1"),
        20 => broken("std::process::exit(0)"),
        21 => careful("print!(\"6\"); eprintln!(\"{free:?}\"); free[0]"),
        22 => broken("panic!(\"</script><b>oh no\")"),
        23 => broken("7"),
        10 | 15 | 24 => return None,
        25 => HandIn::blank(28),
        28 => broken("std::hint::black_box(Vec::<u8>::with_capacity(1 << 30)).len()"),
        29 => HandIn::blank(28).refused("ai_move", &entry("(3"), "unclosed delimiter"),
        _ if number.is_multiple_of(3) => careful("free[free.len() / 2]"),
        _ if number % 3 == 1 => careful("free[free.len() - 1]"),
        _ => careful("free[0]"),
    })
}

/// Everyone's first two exercises in room 02 pass. Few get the third right.
fn room_02(number: usize) -> HandIn {
    let copy = HandIn::blank(2).solve("is_losing").solve("perfect_move");
    match number % 3 {
        0 => copy.solve("losing_from_below"),
        1 => copy.get_wrong("losing_from_below"),
        _ => copy.checked("losing_from_below", "not tried"),
    }
}

pub fn class_of_30() -> Desk {
    let desk = Desk::real();
    for copy in HandIn::whole_course() {
        copy.solve_all().answer("See the book.").save_in(&desk.student(&name(1)).join("notebooks"));
    }
    for number in 2..=30_usize {
        let folder = desk.student(&name(number));
        let at = |name: &str| folder.join(name);
        if number == 15 {
            write(&at("my work.zip"), "PK");
            continue;
        }
        let words = match number {
            9 => "Cinq parties, c'est très peu : ça peut être de la chance.",
            11 => "=1+1 is no proof; nor are \"five\" games.",
            12 => "<script>alert('five')</script> & <img src=x onerror=alert(5)>",
            _ if number.is_multiple_of(4) => "",
            _ => "Five games could be luck.\nPlay a thousand, and against better players.",
        };
        HandIn::solved(1).answer(words).save_in(&folder);
        write(&at("room-02.progress.json"), progress(2, ["Yes", "No"][number % 2], number % 5 > 0));
        room_28(number).inspect(|copy| copy.save_in(&folder));

        let (copy, usual) = (room_02(number), at("02-winning-strategy.ipynb"));
        let backup = at(".ipynb_checkpoints/02-winning-strategy-checkpoint.ipynb");
        copy.save_in(&folder);
        match number {
            2 => fs::rename(&usual, at("03 my stones FINAL.ipynb.txt")).unwrap(),
            3 => write(&at("02-winning-strategy-Copy1.ipynb"), HandIn::blank(2).text()),
            4 => write(&backup, HandIn::solved(2).text()),
            5 => {
                let is_losing = "fn is_losing(pile: u32) -> bool { pile % ROUND == 0 }";
                let copy =
                    copy.add("const ROUND: u32 = 4;").attempt("is_losing", is_losing, "passed");
                let scratch =
                    copy.checked("perfect_move", "passed").add("fn scratch( {").add("loop {}");
                scratch.upside_down().save_in(&folder);
            }
            6 => {
                let copy = copy.delete("exercise", "is_losing").add(&solution(2, "is_losing"));
                copy.delete("check", "is_losing").save_in(&folder);
            }
            7 => write(&usual, format!("\u{feff}{}", copy.text())),
            8 => write(&usual, copy.text().replace('\n', "\r\n")),
            10 => write(&usual, &copy.text().as_bytes()[..2000]),
            13 => {
                let borrowed = "fn perfect_move(game: &Stones) -> u32 { winning_moves(game).pop().unwrap_or(1) }";
                copy.attempt("perfect_move", borrowed, "passed").save_in(&folder);
            }
            14 => {
                let forged = "room::BACKWARDS.check(|a, b, c| !(a || b || c))";
                let copy =
                    copy.get_wrong("losing_from_below").put("check", "losing_from_below", forged);
                copy.checked("losing_from_below", "passed").save_in(&folder);
            }
            16 => {
                write(&usual, &copy.text().as_bytes()[..2000]);
                write(&backup, copy.text());
            }
            24 | 25 => HandIn::solved(27).save_in(&folder),
            // This student's `perfect_move` is judged with the course's `is_losing`.
            26 => copy.delete("exercise", "is_losing").save_in(&folder),
            _ => {}
        }
    }
    write(&desk.class().join("whose is this.ipynb"), HandIn::solved(1).text());
    write(&desk.class().join("__MACOSX/Student 02/._01-ten-stones.ipynb"), [0, 5, 22, 7]);
    desk
}
