//! What stands to the left of a block: the indentation of lists, the marks of quotations, and an item's marker.

use crate::block::{Block, Container, Content, Marker};

/// Nesting indents every line, so deeper levels are written as this one.
const MAX_NESTING: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Margin {
    pub first_line: String,
    pub other_lines: String,
}

/// Takes a view's blocks in order.
#[derive(Default)]
pub struct Margins {
    /// At each level of nesting, the width of the last item's marker.
    marker_widths: [usize; MAX_NESTING + 1],
    /// Whether the last block was an item, and what it lay in.
    previous: Option<(bool, Vec<Container>)>,
}

impl Margins {
    /// What stands between the last block and this one, which lies `within` these, and this one's margin.
    pub fn next(&mut self, block: &Block, within: &[Container]) -> (String, Margin) {
        let within = shown_nesting(block, within);
        let between = match self.previous.replace((block.is_item(), within.to_vec())) {
            None => String::new(),
            Some((true, _)) if block.is_item() => "\n".into(),
            Some((_, previous)) => {
                let shared = previous.iter().zip(within).take_while(|(a, b)| a == b).count();
                format!("\n{}\n", self.of_nesting(&within[..shared]).trim_end())
            }
        };
        (between, self.of(block, within))
    }

    fn of(&mut self, block: &Block, within: &[Container]) -> Margin {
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
fn shown_nesting<'a>(block: &Block, within: &'a [Container]) -> &'a [Container] {
    match block.content {
        Content::Code { .. } | Content::Verbatim(_) | Content::Heading { .. } => &[],
        _ => &within[..within.len().min(MAX_NESTING)],
    }
}
