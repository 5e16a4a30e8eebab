//! PowerPoint's `.ppt`, from PowerPoint 97 to 2003.

mod deck;
mod directory;
mod formats;
mod shapes;
mod text;

use std::collections::HashMap;

use bl_document::Block;
use bl_types::{Failure, PageCause};

use self::deck::{Deck, NOTES, PageEntry, SLIDES, later_records, pages, string};
use self::directory::Directory;
use self::shapes::Shape;
use self::text::{ShapeText, texts};
use super::binary::art::Record;
use super::binary::{Compound, ReadAt};
use super::builder::{Builder, Cell, Role, one_line};
use super::pictures::object_mark;

const SLIDE: u16 = 0x03ee;
const SLIDE_SETTINGS: u16 = 0x03ef;
const PAGE_OF_NOTES: u16 = 0x03f0;
const SHOW_SETTINGS: u16 = 0x03f9;
const FOOTERS: u16 = 0x0fd9;
const FOOTER_SETTINGS: u16 = 0x0fda;
const COMMENT: u16 = 0x2ee0;

struct PptReader<'a> {
    deck: Deck<'a>,
    directory: Directory<'a>,
    /// By their ids.
    notes: HashMap<u32, PageEntry<'a>>,
    builder: &'a mut Builder,
    /// The id of the master of the slide that is being read.
    master: u32,
}

/// `main` is the stream `PowerPoint Document`.
pub fn read(main: &[u8], compound: &Compound<'_>, builder: &mut Builder) -> Result<(), Failure> {
    // Only the older format has this stream.
    if compound.has("Header") {
        return Err(Failure::of_page(PageCause::UnsupportedType, "it is a presentation from before PowerPoint 97"));
    }
    let (mut directory, document) = Directory::read(main, &compound.stream("Current User")?)?;
    let deck = Deck::read(document, &mut directory);
    let notes = pages(document, NOTES).into_iter().map(|entry| (entry.id, entry)).collect();
    let mut reader = PptReader { deck, directory, notes, builder, master: 0 };
    reader.add_footers(document);
    for (number, entry) in (1..).zip(pages(document, SLIDES)) {
        match reader.directory.take(entry.id_in_directory, SLIDE) {
            Some(slide) if is_hidden(slide) => reader.builder.hidden_slide(number),
            Some(slide) => reader.add_slide(number, slide, entry),
            None => reader.builder.gap(format!("slide {number} is not in the file")),
        }
    }
    Ok(())
}

fn is_hidden(slide: Record<'_>) -> bool {
    const HIDDEN: u16 = 0x04;
    slide.child(SHOW_SETTINGS).and_then(|settings| settings.body.u16_at(10)).is_some_and(|flags| flags & HIDDEN != 0)
}

impl PptReader<'_> {
    fn add_slide(&mut self, number: usize, slide: Record<'_>, entry: PageEntry<'_>) {
        let settings = slide.child(SLIDE_SETTINGS).unwrap_or_default().body;
        self.master = settings.u32_at(12).unwrap_or_default();
        let mut shapes = self.shapes_of(slide, entry);
        let title = shapes.iter().position(|shape| matches!(shape, Shape::Text { text, .. } if text.is_title()));
        let title = match title.map(|place| shapes.remove(place)) {
            Some(Shape::Text { text, .. }) => self.blocks_of(&text),
            _ => Vec::new(),
        };
        self.builder.begin_slide(number, &one_line(&title));
        shapes.iter().for_each(|shape| self.add_shape(shape));
        if self.builder.is_slide_empty() && shapes.iter().any(|shape| matches!(shape, Shape::Picture)) {
            self.builder.slide_of_pictures(number);
        }
        self.add_footers(slide);
        self.add_text_of_master();
        let outer = self.builder.begin_nested();
        self.add_notes(number, settings.u32_at(16).unwrap_or_default());
        let notes = self.builder.end_nested(outer);
        self.builder.speakers_notes(notes);
        for comment in later_records(slide).filter(|record| record.kind == COMMENT) {
            let [author, text] = [0, 1].map(|instance| string(comment, instance).unwrap_or_default());
            self.builder.comment(&author, &text.as_str().into());
        }
    }

    fn shapes_of(&self, page: Record<'_>, entry: PageEntry<'_>) -> Vec<Shape> {
        let mut outline = texts(entry.outline);
        for (index, text) in outline.iter_mut().enumerate() {
            text.set_numberings(self.deck.numberings.get(&(entry.id, index)).copied().unwrap_or_default());
        }
        shapes::of(page, outline)
    }

    fn add_notes(&mut self, number: usize, id: u32) {
        let Some(entry) = self.notes.remove(&id) else { return };
        match self.directory.take(entry.id_in_directory, PAGE_OF_NOTES) {
            Some(page) => self.shapes_of(page, entry).iter().for_each(|shape| self.add_shape(shape)),
            None => self.builder.gap(format!("the notes of slide {number} are not in the file")),
        }
    }

    /// The text that a master puts on each of its slides. Its placeholders are only prompts.
    fn add_text_of_master(&mut self) {
        let Some(master) = self.deck.masters.remove(&self.master) else { return };
        for shape in shapes::of(master, Vec::new()) {
            if let Shape::Text { text, is_placeholder: false } | Shape::Margin(text) = shape {
                self.add_shape(&Shape::Margin(text));
            }
        }
    }

    /// `owner` is a slide, or the document.
    fn add_footers(&mut self, owner: Record<'_>) {
        /// Which string it is, and the flag that shows it.
        const HEADER_AND_FOOTER: [(u16, u16); 2] = [(1, 0x10), (2, 0x20)];
        for footers in owner.children().filter(|child| child.kind == FOOTERS) {
            let flags = footers.child(FOOTER_SETTINGS).and_then(|settings| settings.body.u16_at(2)).unwrap_or_default();
            let shown = HEADER_AND_FOOTER.iter().filter(|(_, flag)| flags & flag != 0);
            let lines = shown.filter_map(|(instance, _)| string(footers, *instance));
            self.builder.margin(lines.map(|line| Block::paragraph(line.trim())).collect());
        }
    }

    fn add_shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Text { text, .. } => self.add_text(text),
            Shape::Margin(text) => {
                let blocks = self.blocks_of(text);
                self.builder.margin(blocks);
            }
            Shape::Table(rows) => {
                let rows = rows.iter().map(|row| self.cells_of(row)).collect();
                self.builder.table(rows);
            }
            Shape::Words(words) => self.builder.paragraph(Role::Body, words),
            Shape::Picture => {}
            Shape::Object(id) => {
                if let Some(program) = self.deck.programs.get(id) {
                    let mark = object_mark(program, self.builder);
                    self.builder.paragraph(Role::Body, &mark.as_str().into());
                }
            }
        }
    }

    fn cells_of(&mut self, row: &[(usize, ShapeText)]) -> Vec<Cell> {
        let mut cells = Vec::new();
        let mut next_column = 0;
        for (column, text) in row {
            if *column > next_column {
                cells.push(Cell { blocks: Vec::new(), columns: column - next_column });
            }
            cells.push(Cell { blocks: self.blocks_of(text), columns: 1 });
            next_column = column + 1;
        }
        cells
    }

    fn blocks_of(&mut self, text: &ShapeText) -> Vec<Block> {
        let outer = self.builder.begin_nested();
        self.add_text(text);
        self.builder.end_nested(outer)
    }

    fn add_text(&mut self, text: &ShapeText) {
        self.builder.end_list();
        for (role, line) in text.paragraphs(&self.deck, self.master) {
            self.builder.paragraph(role, &line);
        }
    }
}
