//! Running a check, and saying what it found.

use super::{Exercise, Mismatch, Trial, Wording};
use crate::display::{Panel, Show, Tone, as_typed, send, send_panel};
use crate::guard::{self, Trouble};
use crate::{lock, words};
use std::fmt;
use std::sync::Mutex;

/// No check goes on for longer than this, however busy it seems.
const MOST_SECONDS: u32 = 45;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Passed,
    Failed,
    NotTried,
}

/// What a check found. Shown in a notebook, it also leaves its result there for marking.
///
/// ```
/// fn is_losing(_pile: u32) -> bool { todo!() }
/// let check = labcore::rooms::room02::IS_LOSING.check(is_losing);
/// assert!(!check.passed() && check.to_string().contains("todo!()"));
/// ```
#[derive(Clone)]
pub struct Check {
    room_number: u8,
    name: &'static str,
    hints: Vec<String>,
    mark: Mark,
    findings: Panel,
}

type Trying = Box<dyn FnOnce(&Trial) -> Result<(), Mismatch> + Send>;

/// The latest check's trial. It is set only in a sandbox, where a panic cannot be caught.
static LATEST_TRIAL: Mutex<Option<Trial>> = Mutex::new(None);

// Not generic, so that it is compiled once and not again for every cell.
pub(super) fn run(wording: &Wording, name: &'static str, trial: Trying) -> Check {
    let cases = Trial::default();
    let lent = cases.clone();
    if super::sandbox::ON_EACH_CASE.get().is_some() {
        *lock(&LATEST_TRIAL) = Some(cases.clone());
    }
    let (mark, findings) =
        report(name, guard::run_within(MOST_SECONDS, move || trial(&lent)), &cases);
    Check::new(wording, name, mark, findings)
}

fn report(
    name: &str,
    result: Result<Result<(), Mismatch>, Trouble>,
    cases: &Trial,
) -> (Mark, Panel) {
    let case = std::mem::take(&mut *lock(&cases.case));
    let say = |tone: Tone, text: String| Panel::new().note(tone, &text);
    // Drawing may run the student's own code, if the game is theirs.
    let pictured = |panel: Panel| match case.picture.as_ref().map(guard::catch) {
        Some(Ok(drawing)) => panel.picture(&drawing),
        _ => panel,
    };
    match result {
        Ok(Ok(())) => {
            let tried = words::count(case.tried, "case");
            (Mark::Passed, say(Tone::Good, format!("`{name}` works! It got {tried} right.")))
        }
        Err(Trouble::Unfinished) => {
            let text = format!(
                "`{name}` is waiting for you. Replace each `todo!()` with your own code, run that \
                 cell, and then run this one again."
            );
            (Mark::NotTried, say(Tone::Plain, text))
        }
        Err(mut trouble) => {
            if let Trouble::Panicked(message) = &mut trouble
                && !message.contains("with overflow")
            {
                *message = as_typed(&message);
            }
            let call = if case.call.is_empty() { name } else { &case.call };
            (Mark::Failed, pictured(say(Tone::Bad, format!("Not yet. `{call}` {trouble}"))))
        }
        Ok(Err(Mismatch { expected, got, remark })) => {
            let opening = say(Tone::Bad, format!("Not yet. Look at `{}`. {remark}", case.call));
            let panel =
                pictured(opening).table(&["Expected", "Yours gave"], &[vec![expected, got]]);
            (Mark::Failed, panel)
        }
    }
}

impl Check {
    fn new(wording: &Wording, name: &'static str, mark: Mark, findings: Panel) -> Check {
        let hints = wording.exercise(name).map(|exercise| exercise.hints.clone());
        Check {
            room_number: wording.number,
            name,
            hints: hints.unwrap_or_default(),
            mark,
            findings,
        }
    }

    /// The result of a check that is itself wrong, as `text` explains.
    pub(super) fn from_setup_error(room_number: u8, name: &'static str, text: &str) -> Check {
        let findings = Panel::new().note(Tone::Bad, text);
        Check { room_number, name, hints: Vec::new(), mark: Mark::Failed, findings }
    }

    /// What the check found, with the failing case drawn, and without the hints.
    ///
    /// ```
    /// let check = labcore::rooms::room02::PERFECT_MOVE.check(|_| 1);
    /// assert!(check.get_findings().html().contains("<img "));
    /// ```
    pub fn get_findings(&self) -> &Panel {
        &self.findings
    }

    /// The picture of the case at which a check was aborted, for a program that has set
    /// [`ON_EACH_CASE`](super::sandbox::ON_EACH_CASE). `None` if there is none.
    ///
    /// ```
    /// assert!(labcore::kit::Check::draw_aborted_case().is_none());
    /// ```
    pub fn draw_aborted_case() -> Option<Panel> {
        let trial = lock(&LATEST_TRIAL).take()?;
        let picture = lock(&trial.case).picture.take()?;
        Some(Panel::new().picture(&picture()))
    }

    /// The result when there is no function to try, and `why` says what has become of it.
    pub(super) fn not_run<F>(exercise: &Exercise<F>, why: &str, was_tried: bool) -> Check {
        let (mark, findings) = match was_tried {
            true => (Mark::Failed, Panel::new().note(Tone::Bad, &format!("Not yet. {why}"))),
            false => (Mark::NotTried, Panel::new().note(Tone::Plain, why)),
        };
        Check::new(exercise.room.wording(), exercise.name, mark, findings)
    }

    /// Whether the function got every case right.
    pub fn passed(&self) -> bool {
        self.mark == Mark::Passed
    }

    /// Like `passed`, but if not, prints that a built-in `what` takes the place of the student's.
    pub(crate) fn passes_or_says(&self, what: &str) -> bool {
        if !self.passed() {
            println!("Your {what} does not pass its check yet, so a built-in one stands in.");
        }
        self.passed()
    }

    /// The result as a saved notebook keeps it, and as marking reads it.
    ///
    /// ```
    /// let check = labcore::rooms::room02::IS_LOSING.check(|_| true);
    /// assert_eq!(check.json()["result"], "failed");
    /// ```
    pub fn json(&self) -> serde_json::Value {
        let result = match self.mark {
            Mark::Passed => "passed",
            Mark::Failed => "failed",
            Mark::NotTried => "not tried",
        };
        serde_json::json!({
            "version": 1,
            "room": self.room_number,
            "exercise": self.name,
            "result": result,
            "message": self.to_string(),
            "hints": self.hints,
        })
    }
}

impl Show for Check {
    fn panel(&self) -> Panel {
        let hints = if self.passed() { &[][..] } else { &self.hints };
        // Each hint is folded inside the one before it, so that they come one at a time.
        let folded = hints.iter().enumerate().rev().fold(Panel::new(), |later, (place, hint)| {
            let summary = format!("Hint {} of {}", place + 1, hints.len());
            Panel::new().fold(&summary, Panel::new().text(hint).then(later))
        });
        self.findings.clone().then(folded)
    }

    fn evcxr_display(&self) {
        send_panel(&self.panel());
        send("application/vnd.matchbox-lab.check+json", &self.json().to_string());
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.findings, f)
    }
}

impl fmt::Debug for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::Room;

    static ROOM: Room = Room::new(
        "number = 0\nexercises = [{ name = 'double', hints = ['Add.', 'Add it to itself.'] }]",
    );
    static DOUBLE: Exercise<fn(u32) -> u32> = Exercise {
        room: &ROOM,
        name: "double",
        built_in: |n| n + n,
        trial: |double, trial| {
            (0..10).try_for_each(|n| {
                trial.about(format!("double({n})"));
                trial.equal(2 * n, double(n))
            })
        },
    };

    #[test]
    fn each_kind_of_answer_gets_its_own_result() {
        let answers = [
            (DOUBLE.built_in, "passed", "10 cases"),
            (|n| n * n, "failed", "`double(1)`"),
            (|n| [0, 2][n as usize], "failed", "`double(2)` stopped"),
            (|_| panic!("2*3*4 &lt;"), "failed", "2*3*4 &lt;."),
            (|_| todo!(), "not tried", "waiting for you"),
        ];
        for (answer, result, words) in answers {
            let check = DOUBLE.check(answer);
            assert_eq!(check.json()["result"], result);
            assert!(check.to_string().contains(words), "{check}");
            assert_eq!(check.panel().markup.contains("Hint 2 of 2"), result != "passed");
            assert_eq!(DOUBLE.or_built_in(answer)(7), 14);
        }
    }
}
