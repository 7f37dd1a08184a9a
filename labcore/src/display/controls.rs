//! Buttons, spots on a picture, and sliders.
//!
//! Each has an *id*, by which a view and a record of clicks know it, and a *label*, which people
//! read and code may click by. A label can be reworded at any time, but an id never changes.

use super::Panel;
use super::drawing::{Drawing, Point};
use super::markdown::render;
use html_escape::{encode_double_quoted_attribute as attribute, encode_text};

/// Something on a panel that can be used now.
#[derive(Clone)]
pub(crate) struct Control {
    pub(crate) id: String,
    pub(crate) label: String,
    /// Only a slider has any.
    pub(crate) stops: Vec<f64>,
}

/// The 3 in an id such as "take-3", if the id is of that `kind`.
pub(crate) fn number_in<Number: std::str::FromStr>(id: &str, kind: &str) -> Option<Number> {
    id.strip_prefix(kind)?.strip_prefix('-')?.parse().ok()
}

pub(crate) struct Button {
    id: String,
    label: String,
    enabled: bool,
    chosen: Option<bool>,
    is_a_move: bool,
}

pub(crate) fn button(id: impl Into<String>, label: impl Into<String>) -> Button {
    Button { id: id.into(), label: label.into(), enabled: true, chosen: None, is_a_move: false }
}

impl Button {
    pub(crate) fn enabled(self, enabled: bool) -> Button {
        Button { enabled, ..self }
    }

    /// Makes it a move in a game, which a double click must not make twice.
    pub(crate) fn for_a_move(self) -> Button {
        Button { is_a_move: true, ..self }
    }

    /// Makes it a button that stays pressed in, or does not.
    pub(crate) fn chosen(self, chosen: bool) -> Button {
        Button { chosen: Some(chosen), ..self }
    }
}

/// A rectangle of a picture that can be clicked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) id: String,
    pub(crate) label: String,
    pub(crate) corner: Point,
    pub(crate) size: Point,
}

impl Panel {
    /// A picture with invisible buttons over it, so that mouse, touch and keyboard all work.
    pub(crate) fn clickable(mut self, drawing: &Drawing, spots: &[Spot]) -> Panel {
        let mut markup = drawing.image();
        for Spot { id, label, corner, size } in spots {
            let (across, down) = (100.0 / drawing.width, 100.0 / drawing.height);
            markup += &format!(
                r#"<button class="mbl-spot" data-action="{5}" aria-label="{0}" title="{0}" style="display:none;left:{1:.2}%;top:{2:.2}%;width:{3:.2}%;height:{4:.2}%"></button>"#,
                attribute(label),
                corner.0 * across,
                corner.1 * down,
                size.0 * across,
                size.1 * down,
                attribute(id)
            );
            self.buttons.push(Control { id: id.clone(), label: label.clone(), stops: Vec::new() });
        }
        self.block("figure", Panel::new().raw(&markup, &drawing.description))
    }

    /// A row of buttons.
    pub(crate) fn buttons(self, buttons: impl IntoIterator<Item = Button>) -> Panel {
        let mut row = Panel::new();
        let mut text = Vec::new();
        for Button { id, label, enabled, chosen, is_a_move } in buttons {
            let pressed = chosen.map_or_default(|on| format!(r#" aria-pressed="{on}""#));
            let disabled = if enabled { "" } else { " disabled" };
            let class = if is_a_move { r#" class="mbl-move""# } else { "" };
            let (shown, label) = render(&label);
            let action = attribute(&id);
            row.markup += &format!(
                r#"<button data-action="{action}"{pressed}{disabled}{class}>{shown}</button>"#
            );
            if enabled {
                text.push(format!("[{label}]"));
                row.buttons.push(Control { id, label, stops: Vec::new() });
            }
        }
        self.block("buttons", row.raw("", &text.join(" ")))
    }

    /// A slider that stands at the stop nearest to `value`, with `shown` written beside it.
    pub(crate) fn slider(
        mut self,
        id: &str,
        label: &str,
        stops: &[f64],
        value: f64,
        shown: &str,
    ) -> Panel {
        self.sliders.push(Control { id: id.into(), label: label.into(), stops: stops.to_vec() });
        let markup = format!(
            r#"<label class="mbl-slider">{} <input type="range" data-slider="{}" min="0" max="{}" value="{}" aria-valuetext="{}"> <b>{}</b></label>"#,
            encode_text(label),
            attribute(id),
            stops.len() - 1,
            nearest(stops, value),
            attribute(shown),
            encode_text(shown)
        );
        self.raw(&markup, &format!("{label}: {shown}"))
    }
}

/// The place of the stop that is closest to `value`.
pub(crate) fn nearest(stops: &[f64], value: f64) -> usize {
    let distance = |place: &usize| (stops[*place] - value).abs();
    (0..stops.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}
