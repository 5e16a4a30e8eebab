//! SmartArt, as a nested list.

use std::collections::{HashMap, HashSet};

use super::text;
use crate::office::builder::{Builder, Role};
use crate::office::package::{Element, PartSource};

/// `model` lists the diagram's points in no order, and then which of them lies under which.
pub fn add(model: &Element, source: &PartSource<'_, '_>, builder: &mut Builder) {
    let points = model.find_all("pt");
    let by_id: HashMap<_, _> = points.iter().map(|point| (point.attr("modelId"), *point)).collect();
    let mut connections = model.find_all("cxn");
    connections.retain(|connection| connection.attr("type").is_none_or(|kind| kind == "parOf"));
    connections.sort_by_key(|connection| connection.number::<u32>("srcOrd"));
    let mut children: HashMap<_, Vec<_>> = HashMap::new();
    for connection in connections {
        children.entry(connection.attr("srcId")).or_default().extend(by_id.get(&connection.attr("destId")).copied());
    }
    // The root is taken first, and last any point that nothing leads to.
    let mut due: Vec<_> = points.iter().rev().map(|point| (*point, 0)).collect();
    due.extend(points.iter().find(|point| point.attr("type") == Some("doc")).map(|root| (*root, 0)));
    let mut seen = HashSet::new();
    while let Some((point, depth)) = due.pop() {
        let id = point.attr("modelId");
        if !seen.insert(id) {
            continue;
        }
        if let Some(body) = point.child("t") {
            builder.paragraph(Role::Item { depth, label: String::new() }, &text::one_line(body, source));
        }
        due.extend(children.remove(&id).into_iter().flatten().rev().map(|child: &Element| (child, depth + 1)));
    }
}
