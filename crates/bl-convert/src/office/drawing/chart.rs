//! A chart, as its title and a table of the values that were saved with it.

use std::collections::{BTreeMap, BTreeSet};

use bl_document::{Content, Inline, Style, Table};
use bl_text::plain::one_line;

use crate::office::builder::{Builder, Role};
use crate::office::number_format::{Epoch, NumberFormat};
use crate::office::package::Element;

/// More series than this go on in another table, so that a small file cannot ask for a huge one.
const MAX_COLUMNS: usize = 100;
/// Of categories, which every row repeats.
const MAX_LEVELS: usize = 8;

/// By their places. A point with no value is absent, and must stay a gap.
type Points = BTreeMap<u32, String>;

struct Series {
    name: String,
    categories: Points,
    values: Points,
}

/// `root` is a chart part's.
pub fn add(root: &Element, builder: &mut Builder) {
    let Some(chart) = root.child("chart") else { return };
    let axis_title = |name| chart.find_all(name).into_iter().filter_map(title_of).collect::<Vec<_>>();
    let mut value_axes = axis_title("valAx");
    let mut category_axes = [axis_title("catAx"), axis_title("dateAx")].concat();
    if chart.find("xVal").is_some() && value_axes.len() > 1 {
        category_axes.push(value_axes.remove(0));
    }
    add_title(&title_of(chart).unwrap_or_default(), &value_axes.join(", "), builder);
    let mut all: Vec<_> = chart.find_all("ser").into_iter().flat_map(series_of).collect();
    all.extend(newer_series(root));
    let count = all.len();
    all.retain(|series| !series.values.is_empty());
    if all.is_empty() && count > 0 {
        builder.gap("a chart was saved without its values");
    }
    for alike in all.chunk_by(|one, next| one.categories == next.categories || next.categories.is_empty()) {
        for columns in alike.chunks(MAX_COLUMNS) {
            builder.push(Content::Table(table_of(&category_axes.join(", "), &alike[0].categories, columns)));
        }
    }
}

/// `unit` is the title of the axis of values. Either may be empty.
pub fn add_title(title: &str, unit: &str, builder: &mut Builder) {
    let mut text = Inline::default();
    text.push(title, &Style { strong: true, ..Style::PLAIN });
    if !unit.is_empty() {
        text.push(&format!(" ({unit})"), &Style::PLAIN);
    }
    builder.paragraph(Role::Body, &text);
}

fn table_of(corner: &str, categories: &Points, columns: &[Series]) -> Table {
    let header = [corner].into_iter().chain(columns.iter().map(|series| &*series.name));
    let mut rows = vec![header.map(Inline::from).collect()];
    let places: BTreeSet<_> = columns.iter().flat_map(|series| series.values.keys()).chain(categories.keys()).collect();
    for place in places {
        let number = if categories.is_empty() { (u64::from(*place) + 1).to_string() } else { String::new() };
        let values = columns.iter().map(|series| series.values.get(place).map_or("", String::as_str));
        rows.push([&**categories.get(place).unwrap_or(&number)].into_iter().chain(values).map(Inline::from).collect());
    }
    Table::of(&rows)
}

pub fn title_of(owner: &Element) -> Option<String> {
    Some(text_of(owner.at(&["title", "tx"])?)).filter(|title| !title.is_empty())
}

/// A name is typed, or is a cell's. The formula that names the cell is no text.
fn text_of(name: &Element) -> String {
    let typed = name.find_all("p").into_iter().map(|line| line.find_all("t").into_iter().map(Element::text).collect());
    let texts: Vec<String> =
        typed.chain(name.find_all("v").into_iter().map(|value| value.text().into_owned())).collect();
    one_line(&texts.join(" "))
}

/// The sizes of bubbles are a second series.
fn series_of(series: &Element) -> Vec<Series> {
    let points = |names: &[&str]| names.iter().find_map(|name| series.child(name)).map(points_of).unwrap_or_default();
    let name = series.child("tx").map(text_of).unwrap_or_default();
    let sizes = Series { name: format!("{name} (size)"), categories: Points::new(), values: points(&["bubbleSize"]) };
    let own = Series { name, categories: points(&["cat", "xVal"]), values: points(&["val", "yVal"]) };
    if sizes.values.is_empty() { vec![own] } else { vec![own, sizes] }
}

/// The kinds of chart that came in 2016, such as a waterfall, keep their data apart from their series.
fn newer_series(root: &Element) -> Vec<Series> {
    let names: BTreeMap<_, _> = root
        .find_all("series")
        .into_iter()
        .rev()
        .map(|series| (series.value_of("dataId"), series.child("tx")))
        .collect();
    let series_of = |data: &Element| Series {
        name: names.get(&data.attr("id")).copied().flatten().map(text_of).unwrap_or_default(),
        categories: data.child("strDim").map(points_of).unwrap_or_default(),
        values: data.child("numDim").map(points_of).unwrap_or_default(),
    };
    root.child("chartData").into_iter().flat_map(|all| all.children_named("data")).map(series_of).collect()
}

/// Categories may have levels, the innermost first. An outer one is named only where it begins.
fn points_of(data: &Element) -> Points {
    let levels = data.find_all("lvl");
    let mut points = own_points(levels.first().unwrap_or(&data));
    for outer in levels.iter().skip(1).take(MAX_LEVELS).map(|level| own_points(level)) {
        for (place, name) in &mut points {
            if let Some((_, group)) = outer.range(..=place).next_back() {
                *name = format!("{group} / {name}");
            }
        }
    }
    points
}

fn own_points(data: &Element) -> Points {
    let is_numeric = data.find("numCache").or(data.find("numLit")).is_some() || data.attr("formatCode").is_some();
    let code = data.find("formatCode").map(Element::text).unwrap_or_default();
    let mut points = Points::new();
    for point in data.find_all("pt") {
        let text = one_line(&point.text());
        if let Some(place) = point.number("idx").filter(|_| !text.is_empty()) {
            let number = text.parse().ok().filter(|_| is_numeric);
            points
                .insert(place, number.map_or(text, |number| shown(number, point.attr("formatCode").unwrap_or(&code))));
        }
    }
    points
}

fn shown(number: f64, code: &str) -> String {
    NumberFormat::of(code).number(number, Epoch::default())
}
