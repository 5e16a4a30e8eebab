//! Reads what is drawn: pictures with their captions, ticks, and the text in SVG.

use bl_document::Style;
use bl_text::html::tag::Tag;

use super::PageReader;
use super::blocks::Setting;
use crate::html::elements::captions::{self, Captioned};
use crate::html::elements::{drawings, pictures, ticks};

impl<'a> PageReader<'a> {
    /// Returns whether it is one of those, or a caption.
    pub(super) fn picture(&mut self, tag: &Tag<'a>) -> bool {
        let unseen = &self.survey.sight.unseen;
        if self.placed.contains(&tag.element.id()) {
            return true;
        }
        if let Some(emoji) = ticks::emoji(tag) {
            self.blocks.add_text(emoji);
        } else if let Some(word) = ticks::word_for(tag) {
            self.blocks.write_sign();
            self.blocks.sign = Some(word);
            if !ticks::leads_text(tag) {
                self.blocks.write_sign();
            }
        } else if tag.name == "svg" {
            let labels = drawings::text(tag, unseen);
            if !labels.trim().is_empty() {
                self.blocks.add_text(&format!(" {labels} "));
            }
        } else if self.blocks.setting.style.picture {
            return false;
        } else if !self.blocks.setting.is_a_label()
            && let Some(captioned) = captions::pair(tag, unseen)
        {
            self.captioned(captioned);
        } else if let Some(picture) = pictures::of(tag) {
            self.note_anchor(tag);
            self.blocks.add_picture(picture);
        } else {
            return false;
        }
        true
    }

    fn captioned(&mut self, Captioned { picture, image, caption }: Captioned<'a>) {
        self.placed.extend([image.element.id(), caption.element.id()]);
        self.blocks.end_line();
        self.note_anchor(&image);
        self.note_anchor(&caption);
        let style = Style { picture: true, link: picture.address.clone(), ..Style::PLAIN };
        let outer = std::mem::replace(&mut self.blocks.setting, Setting { style, ..Setting::default() });
        self.children(*caption.element);
        self.blocks.setting = outer;
        if self.blocks.line.is_empty() {
            self.blocks.add_picture(picture);
        }
        self.blocks.end_line();
    }
}
