//! Line and bar charts, drawn by plotters.

use super::drawing::{Drawing, Point, fill, font, legible, stroke};
use super::palette::{self, FAINT_INK, INK, PENCIL};
use super::{Panel, Show};
use crate::words;
use plotters::prelude::*;

/// A longer line is thinned to about this many points, which is all that a screen can show.
const MOST_POINTS: usize = 500;
/// A chart has at most this many lines and sets of bars, and as many guides.
const MOST_SERIES: usize = 40;
/// Lines differ in their dashes as well as in their colour: (dash, gap), or solid.
const DASHES: [Option<(u32, u32)>; 4] = [None, Some((10, 6)), Some((2, 6)), Some((18, 7))];

#[derive(Clone, Debug)]
struct Series {
    name: String,
    points: Vec<Point>,
    bars: bool,
}

/// A labelled chart. Leave it last in a cell to see it.
///
/// ```
/// # use labcore::prelude::*;
/// let chart = Chart::new("Five losses in a row", "losses", "counters")
///     .line_of("Take 2", &[5.0, 4.0, 3.0, 2.0, 1.0, 0.0]);
/// assert!(chart.panel().to_string().contains("Take 2 goes from 5 to 0"));
/// ```
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    axes: [String; 2],
    series: Vec<Series>,
    categories: Vec<String>,
    guides: Vec<(String, f64)>,
    percent: bool,
    size: Point,
    reach: Option<f64>,
}

impl Chart {
    /// An empty chart with a title, and the names of what runs across and what runs up.
    pub fn new(title: &str, across: &str, up: &str) -> Chart {
        Chart {
            title: title.to_string(),
            axes: [across, up].map(String::from),
            series: Vec::new(),
            categories: Vec::new(),
            guides: Vec::new(),
            percent: false,
            size: (640.0, 340.0),
            reach: None,
        }
    }

    /// Adds a line through `(across, up)` points. Any that is not a number is left out.
    /// Panics if the chart has 40 lines already.
    pub fn line(self, name: &str, points: &[(f64, f64)]) -> Chart {
        self.with(name, thinned(drawable(points.iter().copied())), false)
    }

    /// Adds a line through values that stand at 0, 1, 2… across.
    pub fn line_of(self, name: &str, values: &[f64]) -> Chart {
        self.line(name, &numbered(values).collect::<Vec<_>>())
    }

    /// Names the places across, for a bar chart.
    pub fn categories(self, names: &[impl ToString]) -> Chart {
        Chart {
            categories: names.iter().take(MOST_POINTS).map(ToString::to_string).collect(),
            ..self
        }
    }

    /// Adds a bar for each category. A second set of bars stands beside the first.
    /// Only the first 500 are drawn, and the legend then says so.
    pub fn bars(self, name: &str, values: &[f64]) -> Chart {
        let name = match values.len() {
            ..=MOST_POINTS => name.to_string(),
            all => format!("{name} (the first {MOST_POINTS} of {})", words::number(all as u64)),
        };
        self.with(&name, drawable(numbered(values).take(MOST_POINTS)), true)
    }

    /// Adds a thin labelled line right across, at the height `up`.
    pub fn guide(mut self, name: &str, up: f64) -> Chart {
        assert!(
            self.guides.len() < MOST_SERIES,
            "A chart has room for {MOST_SERIES} guides. Leave some of them out."
        );
        self.guides.extend(is_drawable(up).then(|| (name.to_string(), up)));
        self
    }

    /// Shows values from 0 to 1 as 0% to 100%.
    pub fn percent(self) -> Chart {
        Chart { percent: true, ..self }
    }

    pub(crate) fn size(self, width: f64, height: f64) -> Chart {
        Chart { size: (width, height), ..self }
    }

    /// Makes the chart run from 0 to at least here, so that a growing line has room to grow into.
    pub(crate) fn across_to(self, reach: f64) -> Chart {
        Chart { reach: Some(reach), ..self }
    }

    fn with(mut self, name: &str, points: Vec<Point>, bars: bool) -> Chart {
        assert!(
            self.series.len() < MOST_SERIES,
            "A chart has room for {MOST_SERIES} lines or sets of bars. Put the rest in a second \
             chart."
        );
        self.series.push(Series { name: name.to_string(), points, bars });
        self
    }

    fn value(&self, up: f64) -> String {
        if self.percent { format!("{}%", plain(round(100.0 * up, 1))) } else { plain(up) }
    }

    fn description(&self) -> String {
        let told = self.series.iter().map(|Series { name, points, bars }| match &points[..] {
            [] => format!("{name} has no points"),
            [first, .., last] if !bars => {
                format!("{name} goes from {} to {}", self.value(first.1), self.value(last.1))
            }
            _ => {
                let values: Vec<String> = points.iter().map(|(_, up)| self.value(*up)).collect();
                format!("{name}: {}", values.join(", "))
            }
        });
        let [across, up] = &self.axes;
        let told = told.reduce(|one, other| format!("{one}; {other}"));
        let told = told.unwrap_or_else(|| "There is nothing on it yet".to_string());
        format!("{} ({up} against {across}). {told}.", self.title)
    }

    /// The smallest and largest values to show, across and up.
    fn ranges(&self) -> [Point; 2] {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let span = |values: Vec<f64>| {
            let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
            let high = values.iter().copied().fold(low, f64::max);
            if high - low > (1e-9 * high.abs()).max(1e-150) {
                (low, high)
            } else {
                (low, low + low.abs().max(1.0))
            }
        };
        let reach = self.reach.into_iter().flat_map(|reach| [0.0, reach]);
        let mut across = span(points().map(|point| point.0).chain(reach).collect());
        if self.series.iter().any(|series| series.bars) {
            across = (-0.5, points().map(|point| point.0).fold(0.0, f64::max) + 0.5);
        }
        let marks = self.guides.iter().map(|guide| guide.1).chain([0.0, f64::from(self.percent)]);
        let (low, high) = span(points().map(|point| point.1).chain(marks).collect());
        [across, (low, high + 0.06 * (high - low))]
    }

    pub(crate) fn draw(&self) -> Drawing {
        let (width, height) = self.size;
        let mut drawing = Drawing::new(width, height, self.description());
        drawing.text((14.0, 20.0), &self.title, font(16.0).bold().left());
        let top = self.draw_legend(&mut drawing);
        // A long legend makes the picture taller, so that it cannot squeeze the data out.
        drawing.height += (top - height / 2.0).max(0.0);
        let mut svg = String::new();
        match self.plot(&mut svg, top, drawing.height) {
            Ok(()) => drawing.svg(&legible(&svg)),
            Err(error) => drawing.text((width / 2.0, height / 2.0), &error.to_string(), font(14.0)),
        }
        drawing
    }

    /// The legend goes under the title, where it hides no data. Returns where it ends.
    fn draw_legend(&self, drawing: &mut Drawing) -> f64 {
        let (mut x, mut y) = (16.0, 44.0);
        for (place, Series { name, bars, .. }) in self.series.iter().enumerate() {
            let length = 52.0 + 7.4 * name.chars().count() as f64;
            if x > 16.0 && x + length > drawing.width + 14.0 {
                (x, y) = (16.0, y + 20.0);
            }
            let colour = palette::nth(place);
            if *bars {
                let paint = fill(colour).opacity(bar_opacity(place));
                drawing.rect((x + 8.0, y - 7.0), (20.0, 14.0), 0.0, paint);
                drawing.rect((x + 8.0, y - 7.0), (20.0, 14.0), 0.0, stroke(colour, 2.0));
            } else {
                let (dash, gap) = DASHES[place % DASHES.len()].unwrap_or((30, 0));
                drawing.svg(&format!(r#"<g stroke-dasharray="{dash} {gap}">"#));
                drawing.line(&[(x, y), (x + 28.0, y)], stroke(colour, 3.0));
                drawing.svg("</g>");
            }
            drawing.text((x + 35.0, y), name, font(13.5).left());
            x += length;
        }
        y + 16.0
    }

    fn plot(
        &self,
        svg: &mut String,
        top: f64,
        height: f64,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let [across, up] = self.ranges();
        let area = SVGBackend::with_string(svg, (self.size.0 as u32, height as u32));
        let area = area.into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(top as u32)
            // Half of the last number across hangs over the end of its axis.
            .margin_right(if across.1 < 1e5 { 26 } else { 42 })
            .margin_left(8)
            .margin_bottom(6)
            .x_label_area_size(42)
            .y_label_area_size(60)
            .build_cartesian_2d(across.0..across.1, up.0..up.1)?;
        let words = ("sans-serif", 17).into_font().color(&rgb(INK));
        let bar_sets = self.series.iter().filter(|series| series.bars).count() as f64;
        let points = || self.series.iter().flat_map(|series| &series.points);
        let whole = points().all(|point| point.0.fract() == 0.0);
        let label_across = |x: &f64| match self.categories.get(*x as usize) {
            _ if whole && x.fract() != 0.0 => String::new(),
            Some(name) => name.clone(),
            None => plain(*x),
        };
        let label_up = |y: &f64| self.value(*y);
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .disable_x_mesh()
            .bold_line_style(rgb(PENCIL))
            .axis_style(rgb(FAINT_INK))
            .label_style(words.clone())
            .x_labels((self.categories.len() + 1).max(self.size.0 as usize / 75))
            .y_labels(6)
            .x_label_formatter(&label_across)
            .y_label_formatter(&label_up)
            .x_desc(&self.axes[0])
            .y_desc(&self.axes[1])
            .draw()?;

        for (name, height) in &self.guides {
            let ends = [(across.0, *height), (across.1, *height)];
            chart.draw_series(DashedLineSeries::new(ends, 4, 4, rgb(INK).into()))?;
            let label = Text::new(name.clone(), (6, -16), words.clone());
            chart.draw_series([EmptyElement::at(ends[0]) + label])?;
        }
        let mut bar_left = -0.4;
        for (place, Series { points, bars, .. }) in self.series.iter().enumerate() {
            let colour = rgb(palette::nth(place));
            let (points, pen) = (points.iter().copied(), colour.stroke_width(3));
            if *bars {
                let bar_right = bar_left + 0.8 / bar_sets;
                for style in [colour.mix(bar_opacity(place)).filled(), colour.stroke_width(2)] {
                    let corners = |(x, y): Point| [(x + bar_left, y), (x + bar_right - 0.02, 0.0)];
                    chart.draw_series(
                        points.clone().map(|top| Rectangle::new(corners(top), style)),
                    )?;
                }
                bar_left = bar_right;
                continue;
            }
            match DASHES[place % DASHES.len()] {
                None => chart.draw_series(LineSeries::new(points.clone(), pen))?,
                Some((dash, gap)) => {
                    chart.draw_series(DashedLineSeries::new(points.clone(), dash, gap, pen))?
                }
            };
            if points.len() <= 15 {
                chart.draw_series(points.map(|point| Circle::new(point, 4, colour.filled())))?;
            }
        }
        Ok(area.present()?)
    }
}

impl Show for Chart {
    fn panel(&self) -> Panel {
        Panel::new().picture(&self.draw())
    }
}

/// Every second set of bars is hollow, to tell it apart without colour.
fn bar_opacity(place: usize) -> f64 {
    if place.is_multiple_of(2) { 0.9 } else { 0.2 }
}

/// Beyond this, working out an axis would overflow.
fn is_drawable(value: f64) -> bool {
    value.abs() < 1e150
}

fn drawable(points: impl Iterator<Item = Point>) -> Vec<Point> {
    points.filter(|(x, y)| is_drawable(*x) && is_drawable(*y)).collect()
}

/// A long line keeps its two ends, and the lowest and highest point of each stretch between them.
/// Taking every tenth point would miss a spike, and could turn a zigzag into a flat line.
fn thinned(points: Vec<Point>) -> Vec<Point> {
    if points.len() <= MOST_POINTS {
        return points;
    }
    let by_height = |a: &usize, b: &usize| points[*a].1.total_cmp(&points[*b].1);
    let length = points.len().div_ceil(MOST_POINTS / 2);
    let mut kept = std::collections::BTreeSet::from([0, points.len() - 1]);
    for start in (0..points.len()).step_by(length) {
        let stretch = start..points.len().min(start + length);
        kept.extend(stretch.clone().min_by(by_height));
        kept.extend(stretch.max_by(by_height));
    }
    kept.into_iter().map(|place| points[place]).collect()
}

fn numbered(values: &[f64]) -> impl Iterator<Item = Point> {
    values.iter().enumerate().map(|(place, value)| (place as f64, *value))
}

fn rgb(colour: palette::Colour) -> RGBColor {
    let [_, red, green, blue] = u32::from_str_radix(&colour[1..], 16).unwrap_or(0).to_be_bytes();
    RGBColor(red, green, blue)
}

fn round(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals) + 0.0
}

/// A number without needless digits.
fn plain(value: f64) -> String {
    match value.abs() {
        1e7.. | 1e-12..1e-3 => format!("{value:.1e}"),
        _ if value >= 1e3 && value.fract() == 0.0 => words::number(value as u64),
        _ => round(value, 3).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thinned_line_keeps_its_ends_its_spike_and_its_zigzag() {
        let mut values: Vec<f64> = (0..100_000).map(|place| f64::from(place % 2)).collect();
        (values[0], values[54_321]) = (f64::NAN, 9.0);
        let points = Chart::new("", "", "").line_of("", &values).series.remove(0).points;
        assert!(points.len() <= MOST_POINTS + 2 && points.contains(&(54_321.0, 9.0)));
        assert_eq!((points[0], points[points.len() - 1]), ((1.0, 1.0), (99_999.0, 1.0)));
        assert_eq!(points.iter().filter(|point| point.1 == 0.0).count(), MOST_POINTS / 2);
    }
}
