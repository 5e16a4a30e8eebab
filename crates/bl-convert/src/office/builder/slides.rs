//! What a slide has in every format: a heading, and the speaker's notes.

use bl_document::{Block, Content, Inline, PICTURE_WORD};
use bl_types::Part;

use super::blocks::Builder;
use super::line::labelled;
use super::role::Role;

const SLIDE_LEVEL: u8 = 2;
const NOTES_LABEL: &str = "Notes:";

impl Builder {
    /// A slide with no title goes by its number, so that its text cannot pass for the last one's.
    pub fn begin_slide(&mut self, number: usize, title: &Inline) {
        let anchor = format!("slide-{number}");
        self.end_list();
        if title.text().trim().is_empty() {
            let heading = Block::heading(SLIDE_LEVEL, &format!("Slide {number}"));
            self.slide_heading = Some(Block { anchors: vec![anchor], ..heading });
        } else {
            self.slide_heading = None;
            self.anchor(&anchor);
            // The first title is the whole deck's.
            self.paragraph(Role::heading(if number == 1 { 1 } else { SLIDE_LEVEL }), title);
        }
    }

    /// Ends a slide that has a large picture with no alt text. If that is all that it has, it is named as a gap.
    pub fn end_slide_with_picture(&mut self, number: usize) {
        if self.is_slide_empty() {
            self.slide_of_pictures(number);
        } else {
            self.push(Content::Paragraph(Inline::picture(PICTURE_WORD)));
        }
    }

    /// Whether the slide that was begun last has had neither a title nor any text.
    pub fn is_slide_empty(&self) -> bool {
        self.slide_heading.is_some()
    }

    /// They are in the part for comments, with a label that tells them from what the slide shows.
    pub fn speakers_notes(&mut self, mut blocks: Vec<Block>) {
        match blocks.first_mut().map(|block| &mut block.content) {
            Some(Content::Paragraph(text)) => *text = labelled(NOTES_LABEL, text),
            Some(_) => blocks.insert(0, Block::paragraph(NOTES_LABEL)),
            None => {}
        }
        for block in blocks {
            self.place(Block { part: Part::Comments, ..block });
        }
    }
}
