//! What a thing to click is: some state, how it looks, and what a click does to it.

use crate::display::Panel;

/// Whether a view changes by itself, and after how many milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Motion {
    /// Nothing happens until a click.
    Still,
    /// A short breath, such as before an opponent's move.
    Pause(u32),
    /// A step of an animation that comes to an end. It can be skipped.
    Animate(u32),
    /// A step of a run that goes on until the student stops it. `act("stop")` must end it.
    Run(u32),
}

/// A view knows nothing of browsers, so it can be tested without one.
pub(crate) trait View: Send + 'static {
    /// How it looks now, with its buttons, spots and sliders.
    fn view(&self) -> Panel;

    /// Answers a click. It is given the id of something that `view` offers, or "stop" during a run.
    fn act(&mut self, _id: &str) {}

    /// Answers a slider, which has been moved to one of its stops.
    fn slide(&mut self, _id: &str, _value: f64) {}

    fn motion(&self) -> Motion {
        Motion::Still
    }

    /// Takes the step that `motion` announced.
    fn step(&mut self) {}
}

/// A picture is a view that nothing changes.
impl View for Panel {
    fn view(&self) -> Panel {
        self.clone()
    }
}
