//! In a browser, labcore runs inside the page. A view then needs no listener, only a number.

use super::Live;
use crate::display::Panel;
use crate::lock;
use std::sync::Mutex;

static VIEWS: Mutex<Vec<Live>> = Mutex::new(Vec::new());

pub(super) fn clickable(live: &Live) -> Panel {
    let now = live.now();
    let mut views = lock(&VIEWS);
    let opening = format!(r#"<div class="mbl-live" tabindex="-1" data-view="{}">"#, views.len());
    views.push(live.clone());
    let closing = r#"<p class="mbl-note" role="status">Run this cell again.</p></div>"#;
    Panel::new().raw(&opening, "").block("view", now).raw(closing, "")
}

/// Does what a page asks of a view. Both that and the reply are JSON.
pub(crate) fn answer(view: usize, request: &str, draws: bool) -> Option<String> {
    let (live, request) = (lock(&VIEWS).get(view)?.clone(), serde_json::from_str(request).ok()?);
    if !draws {
        return live.obey(request).ok().map(|_| "null".to_string());
    }
    serde_json::to_string(&live.answer(request)).ok()
}
