//! What stands to the left of a block: the indentation of lists, the marks of quotations, and an item's marker.

use crate::block::{Block, Container, Content, Marker};

/// Nesting indents every line, so deeper levels are written as this one.
const MAX_NESTING: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Margin {
    pub first_line: String,
    pub other_lines: String,
}

/// Takes a document's blocks in order.
#[derive(Default)]
pub struct Margins {
    /// At each level of nesting, the width of the last item's marker.
    marker_widths: [usize; MAX_NESTING + 1],
}

impl Margins {
    /// What stands between two blocks. It must be asked before the second one's margin is.
    pub fn between(&self, previous: &Block, block: &Block) -> String {
        if previous.is_item() && block.is_item() {
            return "\n".into();
        }
        let within = shown_nesting(block);
        let shared = shown_nesting(previous).iter().zip(within).take_while(|(a, b)| a == b).count();
        format!("\n{}\n", self.of_nesting(&within[..shared]).trim_end())
    }

    pub fn of(&mut self, block: &Block) -> Margin {
        let within = shown_nesting(block);
        let outer = self.of_nesting(within);
        let marker = match block.content {
            Content::Item { marker: Marker::Bullet, .. } => "- ".into(),
            Content::Item { marker: Marker::Number(number), .. } => format!("{number}. "),
            _ => String::new(),
        };
        self.marker_widths[within.len()] = marker.len();
        Margin { other_lines: outer.clone() + &" ".repeat(marker.len()), first_line: outer + &marker }
    }

    fn of_nesting(&self, within: &[Container]) -> String {
        let mut margin = String::new();
        for (container, width) in within.iter().zip(self.marker_widths) {
            match container {
                Container::Item => margin.push_str(&" ".repeat(width)),
                Container::Quote => margin.push_str("> "),
                Container::Definition => {}
            }
        }
        margin
    }
}

/// Code stands at the margin wherever it lies, so that its indentation is its own and it can be copied.
fn shown_nesting(block: &Block) -> &[Container] {
    match block.content {
        Content::Code { .. } | Content::Verbatim(_) | Content::Heading { .. } => &[],
        _ => &block.within[..block.within.len().min(MAX_NESTING)],
    }
}
