//! Draws a chart as SVG, with axes and a legend.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Bar, Chart, Estimate, Marks};
use crate::lang::printable;

const SIZE: (u32, u32) = (800, 520);
const LEGEND_HEIGHT: u32 = 36;
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which people with colour blindness can tell apart.
const COLOURS: [RGBColor; 4] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
];
/// More of each than this could not be told apart, so they are thinned.
const MOST_LINE_POINTS: usize = 800;
const MOST_ESTIMATES: usize = 100;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Plane<'a> = DrawingArea<SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Chart {
    pub(crate) fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())
            .expect("drawing into a string does not fail");
        svg
    }

    fn draw(&self, page: Area<'_>) -> Drawn {
        page.fill(&WHITE)?;
        let (above, legend) = page.split_vertically(SIZE.1 - LEGEND_HEIGHT);
        let (x_range, y_range) = self.ranges();
        let mut chart = ChartBuilder::on(&above)
            .caption(printable(&self.title), (FONT, 22))
            .margin(12)
            .margin_right(32)
            .x_label_area_size(48)
            .y_label_area_size(80)
            .build_cartesian_2d(x_range, y_range)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 16))
            .axis_desc_style((FONT, 18))
            .x_labels(match self.categories.len() {
                0 => 11,
                categories => categories + 1,
            })
            .x_label_formatter(&|&x| self.x_tick(x))
            .y_label_formatter(&|&y| tick(y))
            .x_desc(printable(&self.x_label))
            .y_desc(printable(&self.y_label))
            .draw()?;
        for ((_, marks), &colour) in self.layers.iter().zip(COLOURS.iter().cycle()) {
            marks.draw(chart.plotting_area(), colour)?;
        }
        self.draw_legend(&legend)?;
        page.present()
    }

    /// What the axes cover: every mark and a little more, and on the y axis also 0.
    fn ranges(&self) -> (Range<f64>, Range<f64>) {
        let points = self.layers.iter().flat_map(|(_, marks)| marks.extremes());
        let (mut left, mut right, mut bottom, mut top) = (f64::MAX, f64::MIN, 0.0_f64, 1.0_f64);
        for (x, y) in points {
            (left, right) = (left.min(x), right.max(x));
            (bottom, top) = (bottom.min(y), top.max(y));
        }
        if !self.categories.is_empty() || left > right {
            (left, right) = (0.0, self.categories.len().saturating_sub(1) as f64);
        }
        // Far from 0, a narrow range would be finer than the numbers that its ticks need.
        let margin = ((right - left) / 50.0).max(0.5).max(right.abs() * 1e-6);
        (left - margin..right + margin, bottom..top * 1.05)
    }

    /// Whatever stands on the x axis is counted, so only whole numbers are named.
    fn x_tick(&self, x: f64) -> String {
        match self.categories.get(x.round() as usize) {
            _ if (x - x.round()).abs() > 1e-6 => String::new(),
            Some(category) => printable(category).into_owned(),
            None => tick(x),
        }
    }

    /// One row under the chart, where it hides no data.
    fn draw_legend(&self, legend: &Area<'_>) -> Drawn {
        let style = TextStyle::from((FONT, 16)).pos(Pos::new(HPos::Left, VPos::Center));
        let width = |name: &str| 60 + 7 * name.chars().count() as i32;
        let total: i32 = self.layers.iter().map(|(name, _)| width(name)).sum();
        let (mut x, y) = (((SIZE.0 as i32 - total) / 2).max(0) + 30, 14);
        for ((name, marks), colour) in self.layers.iter().zip(COLOURS.iter().cycle()) {
            let stroke = |ends: [(i32, i32); 2]| PathElement::new(ends, colour.stroke_width(2));
            match marks {
                Marks::Line(_) => legend.draw(&stroke([(x - 10, y), (x + 10, y)])),
                Marks::Rule(_) => legend.draw(&stroke([(x, y - 8), (x, y + 8)])),
                Marks::Estimates(_) => legend.draw(&Circle::new((x, y), 4, colour.filled())),
                Marks::Bars(_) => {
                    let corners = [(x - 6, y - 6), (x + 6, y + 6)];
                    legend.draw(&Rectangle::new(corners, bar_style(*colour)))
                }
            }?;
            legend.draw_text(&printable(name), &style, (x + 16, y))?;
            x += width(name);
        }
        Ok(())
    }
}

impl Marks {
    /// Points that the axes must reach.
    fn extremes(&self) -> Vec<(f64, f64)> {
        match self {
            Marks::Line(points) => points.clone(),
            Marks::Estimates(estimates) => estimates.iter().flat_map(Estimate::whisker).collect(),
            Marks::Bars(bars) => bars.iter().flat_map(Bar::corners).collect(),
            Marks::Rule(x) => vec![(*x, 0.0)],
        }
    }

    fn draw(&self, plane: &Plane<'_>, colour: RGBColor) -> Drawn {
        match self {
            Marks::Line(points) => {
                let points: Vec<_> = thinned(points, MOST_LINE_POINTS).copied().collect();
                plane.draw(&PathElement::new(points, colour.stroke_width(2)))
            }
            Marks::Estimates(estimates) => {
                thinned(estimates, MOST_ESTIMATES).try_for_each(|estimate| {
                    plane.draw(&PathElement::new(estimate.whisker(), colour))?;
                    plane.draw(&Circle::new((estimate.x, estimate.y), 3, colour.filled()))
                })
            }
            Marks::Bars(bars) => bars.iter().try_for_each(|bar| {
                plane.draw(&Rectangle::new(bar.corners(), bar_style(colour)))?;
                plane.draw(&Rectangle::new(bar.corners(), colour))
            }),
            Marks::Rule(x) => {
                let heights = plane.get_y_range();
                let ends = [(*x, heights.start), (*x, heights.end)];
                plane.draw(&PathElement::new(ends, colour.stroke_width(2)))
            }
        }
    }
}

impl Estimate {
    fn whisker(&self) -> [(f64, f64); 2] {
        let ends = self.interval.map(|interval| [interval.low, interval.high]);
        ends.unwrap_or([self.y; 2]).map(|y| (self.x, y))
    }
}

impl Bar {
    fn corners(&self) -> [(f64, f64); 2] {
        [(self.span.start, self.height), (self.span.end, 0.0)]
    }
}

fn bar_style(colour: RGBColor) -> ShapeStyle {
    colour.mix(0.4).filled()
}

/// At most `most` evenly spread items, the first and the last among them.
fn thinned<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let kept = items.len().min(most);
    (0..kept).map(move |step| &items[step * (items.len() - 1) / (kept - 1).max(1)])
}

/// A number without the noise of binary fractions, and with no sign on a zero.
fn tick(value: f64) -> String {
    ((value * 1e3).round() / 1e3 + 0.0).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulate::plot::histogram;

    fn chart(name: &str, marks: Marks) -> Chart {
        Chart {
            title: name.into(),
            x_label: name.into(),
            y_label: name.into(),
            categories: Vec::new(),
            layers: vec![(name.into(), marks)],
        }
    }

    #[test]
    fn text_stays_text() {
        let svg = chart("</text> & \u{1b}", Marks::Rule(1.0)).svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts = document.descendants().filter(|node| node.is_text());
        let shown = texts.filter(|node| node.text().unwrap().trim() == "</text> & ?");
        assert_eq!(shown.count(), 4);
    }

    #[test]
    fn a_histogram_keeps_every_game_in_bars_of_one_width() {
        let bars = histogram(&(-100..=100).map(|value| (value, 2)).collect());
        assert_eq!(bars.len(), 67);
        assert_eq!(bars[0].span, -100.5..-97.5);
        assert!(bars.iter().all(|bar| bar.height == 6.0));
    }

    #[test]
    fn any_spread_can_be_drawn() {
        let values: [&[i64]; 4] = [&[], &[0], &[i64::MAX], &[i64::MIN, i64::MAX]];
        for values in values {
            let bars = histogram(&values.iter().map(|&value| (value, 1)).collect());
            roxmltree::Document::parse(&chart("", Marks::Bars(bars)).svg()).unwrap();
        }
    }

    #[test]
    fn thinning_keeps_both_ends() {
        let items: Vec<u32> = (0..=1000).collect();
        assert!(thinned(&items, 3).eq(&[0, 500, 1000]));
        assert!(thinned(&items[..1], 3).eq(&[0]));
    }
}
