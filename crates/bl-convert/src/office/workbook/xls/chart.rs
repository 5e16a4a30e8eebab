//! A chart in an `.xls` file. Its values are those of the cells, so only its title is read.

use bl_document::Block;

use super::records::{BEGIN, Coding, END, XlsRecord};
use crate::office::binary::ReadAt;
use crate::office::pictures::chart_mark;

const LABEL: u16 = 0x1025;
const LABEL_TEXT: u16 = 0x100d;
const LABEL_OWNER: u16 = 0x1027;
const WHOLE_CHART: u16 = 1;

/// Takes all its records. The one that begins it has been taken.
pub fn read<'a>(records: &mut impl Iterator<Item = XlsRecord<'a>>, coding: Coding) -> Block {
    let (mut label, mut title) = (None, None);
    let mut depth = 0_usize;
    for mut record in records {
        match record.kind {
            BEGIN => depth += 1,
            END if depth == 0 => break,
            END => depth -= 1,
            LABEL => label = None,
            LABEL_TEXT => label = record.take(2).and_then(|_| record.plain_text(1, coding)),
            LABEL_OWNER if record.body.u16_at(0) == Some(WHOLE_CHART) => title = title.or(label.take()),
            _ => {}
        }
    }
    Block::paragraph(&chart_mark(&title.unwrap_or_default()))
}
