//! A room: its words, its progress, and what happens when it is entered.

use super::{Progress, Question, QuestionWording, Wording};
use crate::display::{Panel, Tone};
use crate::guard::{self, Trouble};
use std::sync::OnceLock;

/// One room, made from the TOML of its [`Wording`]. Keep it in a `static`.
///
/// ```
/// use labcore::kit::Room;
/// static LESSON: Room = Room::new("number = 90\nsays.moral = 'Look before you leap.'");
/// assert!(LESSON.open().to_string().contains("Room 90 is ready"));
/// assert_eq!(LESSON.says("moral"), "Look before you leap.");
/// ```
#[derive(Debug)]
pub struct Room {
    toml: &'static str,
    wording: OnceLock<Wording>,
}

impl Room {
    /// The text is read when it is first needed. A slip in it then panics, and says where it is.
    pub const fn new(toml: &'static str) -> Room {
        Room { toml, wording: OnceLock::new() }
    }

    /// All that the room says.
    pub fn wording(&self) -> &Wording {
        let read = || Wording::from_toml(self.toml).unwrap_or_else(|why| panic!("{why}"));
        self.wording.get_or_init(read)
    }

    /// Gets a notebook ready. Its first cell calls this.
    pub fn open(&self) -> Panel {
        if crate::in_notebook() && cfg!(not(target_family = "wasm")) {
            shorten_panics();
        }
        let ready = format!("Room {:02} is ready. On you go!", self.wording().number);
        Panel::new().note(Tone::Good, &ready).then(self.progress().warning())
    }

    /// What the student has clicked in this room.
    pub fn progress(&self) -> Progress {
        Progress::of(self.wording().number)
    }

    /// The sentence with this name. Panics if there is none.
    pub fn says(&self, name: &str) -> &str {
        let sentence = self.wording().says.get(name);
        sentence.unwrap_or_else(|| panic!("This room's words lack `{name}`. Add it under [says]."))
    }

    /// The bet or question with this id. Panics if there is none.
    pub fn question(&'static self, id: &str) -> Question {
        Question::new(self, self.asks(id))
    }

    pub(crate) fn asks(&self, id: &str) -> &QuestionWording {
        let ids = || crate::words::list(self.wording().questions.iter().map(|it| &it.id), "and");
        let missing = || panic!("This room has no question with the id {id:?}. It has: {}.", ids());
        self.wording().question(id).unwrap_or_else(missing)
    }

    pub(super) fn hints(&self, exercise: &str) -> &[String] {
        self.wording().exercise(exercise).map_or(&[], |exercise| &exercise.hints)
    }

    /// A sentence that recalls the opening bet, and a space. Nothing if no bet was placed.
    pub(crate) fn recall_bet(&self) -> String {
        self.progress().answer("bet").map_or_default(|bet| {
            format!("Your bet was “{}”. ", self.wording().text_of("bet", &bet.first))
        })
    }
}

/// A panic would print pages of backtrace. One sentence is kinder, and this lasts for later cells.
fn shorten_panics() {
    std::panic::set_hook(Box::new(|panic| {
        if std::thread::current().name() == Some(guard::THREAD_NAME) {
            return;
        }
        let message = panic.payload_as_str().unwrap_or("(no message)");
        match Trouble::from_panic(message) {
            Trouble::Unfinished => {
                eprintln!("This cell uses a function that still has a todo!(). Finish that first.")
            }
            _ => eprintln!("This cell stopped: {message}"),
        }
    }));
}
