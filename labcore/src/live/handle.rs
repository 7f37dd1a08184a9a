//! The handle on a view that a notebook holds, and that a page's clicks reach.

use super::{Motion, View};
use crate::checkpoint::{self, Key};
use crate::display::{Control, Panel, Show, Tone, button, nearest};
use crate::guard::{self, Trouble};
use crate::{Error, lock, words};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

const SKIP: &str = "skip-ahead";

/// Something to click. Leave it last in a cell to use it, or click it from code.
///
/// ```
/// # use labcore::prelude::*;
/// let played = play_match(&Stones::new(4), Perfect, Perfect, &mut Dice::new(1));
/// let film: Live = replay(&played);
/// film.click("To the end")?;
/// assert!(film.to_string().contains("Second wins"));
/// # Ok::<(), labcore::Error>(())
/// ```
#[derive(Clone)]
pub struct Live {
    view: Arc<Mutex<dyn View>>,
    /// Counts clicks, so that one aimed at a picture that has since changed can be ignored.
    version: Arc<AtomicU64>,
    /// Set when it is first shown: the parent of its checkpoint keys, and how many requests it has had.
    checkpoints: Arc<OnceLock<(Key, AtomicU64)>>,
}

/// What a page can ask for. The kernel keeps these, and its first format named a control by its label.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Request {
    Look,
    Click {
        #[serde(alias = "label")]
        id: String,
        version: u64,
    },
    Slide {
        #[serde(alias = "label")]
        id: String,
        stop: usize,
    },
    Step,
    Skip,
    /// Ends a [`Motion::Run`].
    Pause,
}

/// What a page gets back.
#[derive(Debug, Serialize)]
pub(super) struct Reply {
    pub(super) html: String,
    pub(super) version: u64,
    /// Milliseconds until the page should ask for the next step.
    pub(super) pause: Option<u32>,
    pub(super) skippable: bool,
    /// Whether the request was carried out. A replay of it must have the same outcome.
    pub(super) applied: bool,
}

impl Live {
    pub(crate) fn new(view: impl View) -> Live {
        Live::sharing(Arc::new(Mutex::new(view)))
    }

    /// For a view whose state someone else wants to read too.
    pub(crate) fn sharing(view: Arc<Mutex<dyn View>>) -> Live {
        Live { view, version: Arc::default(), checkpoints: Arc::default() }
    }

    /// The labels of all that can be clicked, once any animation has ended.
    pub fn buttons(&self) -> Vec<String> {
        self.skip();
        self.now().buttons.into_iter().map(|button| button.label).collect()
    }

    /// Clicks the button or square with this label, and lets any animation end.
    pub fn click(&self, label: &str) -> Result<(), Error> {
        let offered = self.buttons();
        if !self.press(label) {
            let (label, offered) = (words::quoted(label), words::choices(&offered, "buttons()"));
            return Err(Error::refusal(format!(
                "There is no {label} to click now. Try {offered}."
            )));
        }
        self.skip();
        Ok(())
    }

    /// Moves the slider with this label to its stop nearest to `value`.
    pub fn slide(&self, label: &str, value: f64) -> Result<(), Error> {
        self.skip();
        let sliders = self.now().sliders;
        let Some(Control { id, stops, .. }) = find(&sliders, label) else {
            let names = words::list(sliders.iter().map(|each| format!("{:?}", each.label)), "and");
            return Err(Error::refusal(format!(
                "There is no slider {label:?}. The sliders: {names}."
            )));
        };
        if !value.is_finite() {
            return Err(Error::refusal(format!(
                "A slider cannot stand at {value}. Give a number."
            )));
        }
        lock(&self.view).slide(&id, stops[nearest(&stops, value)]);
        self.skip();
        Ok(())
    }

    /// How the view looks at this moment, as a picture that nothing changes.
    pub(crate) fn now(&self) -> Panel {
        lock(&self.view).view()
    }

    pub(crate) fn motion(&self) -> Motion {
        lock(&self.view).motion()
    }

    /// A click that leaves the animation to run. False if there is no such thing to click.
    pub(crate) fn press(&self, name: &str) -> bool {
        self.press_on(&mut *lock(&self.view), name)
    }

    fn press_on(&self, view: &mut dyn View, name: &str) -> bool {
        let Some(button) = find(&view.view().buttons, name) else { return false };
        self.touch();
        view.act(&button.id);
        true
    }

    /// Notes a change, so that clicks on older pictures of the view no longer count.
    pub(crate) fn touch(&self) {
        self.version.fetch_add(1, SeqCst);
    }

    pub(crate) fn step(&self) {
        let mut view = lock(&self.view);
        if view.motion() != Motion::Still {
            view.step();
        }
    }

    /// Runs an animation to its end. A run without an end is left as it is.
    pub(crate) fn skip(&self) {
        while matches!(self.motion(), Motion::Pause(_) | Motion::Animate(_)) {
            self.step();
        }
    }

    /// Does what a page asks, without drawing the result. False if the request was for an outdated
    /// picture, or for a control that is not offered.
    pub(super) fn obey(&self, request: Request) -> Result<bool, Trouble> {
        // A host does not log looks, so they must not be counted.
        let checkpoints = self.checkpoints.get().filter(|_| !matches!(request, Request::Look));
        let key = checkpoints.map(|(key, count)| key.derive_child(count.fetch_add(1, SeqCst)));
        let _scope = checkpoint::enter_scope(key);
        guard::catch(|| {
            match request {
                Request::Look => {}
                Request::Click { id, .. } if id == SKIP => self.skip(),
                Request::Click { id, version } => {
                    // Locked first, or two clicks on one picture could both find it up to date.
                    let mut view = lock(&self.view);
                    return version == self.version.load(SeqCst) && self.press_on(&mut *view, &id);
                }
                Request::Slide { id, stop } => {
                    let mut view = lock(&self.view);
                    let Some(slider) = find(&view.view().sliders, &id) else { return false };
                    let Some(value) = slider.stops.get(stop) else { return false };
                    view.slide(&slider.id, *value);
                }
                Request::Step => self.step(),
                Request::Skip => self.skip(),
                Request::Pause => {
                    let mut view = lock(&self.view);
                    if !matches!(view.motion(), Motion::Run(_)) {
                        return false;
                    }
                    view.act("stop");
                }
            }
            true
        })
    }

    pub(super) fn answer(&self, request: Request) -> Reply {
        let _scope = checkpoint::enter_scope(None);
        let done = self.obey(request);
        let applied = done == Ok(true);
        // Read before drawing, so that an old picture never goes out under a newer number.
        let version = self.version.load(SeqCst);
        let (panel, motion) = match done.and_then(|_| guard::catch(|| self.frame())) {
            Ok(frame) => frame,
            Err(trouble) => {
                let shown = guard::catch(|| self.now()).unwrap_or_default();
                (shown.note(Tone::Bad, &format!("The code behind this {trouble}")), Motion::Still)
            }
        };
        let pause = match motion {
            Motion::Still => None,
            Motion::Pause(wait) | Motion::Animate(wait) | Motion::Run(wait) => Some(wait),
        };
        let skippable = matches!(motion, Motion::Animate(_));
        Reply { html: panel.markup, version, pause, skippable, applied }
    }

    fn frame(&self) -> (Panel, Motion) {
        let (panel, motion) = (self.now(), self.motion());
        match motion {
            Motion::Animate(_) => {
                (panel.block("skip", Panel::new().buttons([button(SKIP, "Skip ahead")])), motion)
            }
            _ => (panel, motion),
        }
    }
}

/// The control with this id, or else with this label.
fn find(controls: &[Control], name: &str) -> Option<Control> {
    let by_id = controls.iter().find(|control| control.id == name);
    by_id.or_else(|| controls.iter().find(|control| control.label == name)).cloned()
}

impl Show for Live {
    fn panel(&self) -> Panel {
        if let Some(key) = Key::allocate(format_args!("view")) {
            self.checkpoints.get_or_init(|| (key, AtomicU64::new(0)));
        }
        #[cfg(not(target_family = "wasm"))]
        if crate::in_notebook() {
            return super::listener::clickable(self);
        }
        if crate::in_notebook() { super::page::clickable(self) } else { self.now() }
    }
}

impl fmt::Display for Live {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.now(), f)
    }
}

impl fmt::Debug for Live {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
