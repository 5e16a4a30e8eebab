//! PowerPoint's `.pptx`.

mod layout;
mod shapes;

use std::collections::HashMap;
use std::rc::Rc;

use bl_types::Failure;

use self::layout::SlideLayout;
use self::shapes::SlideSize;
use super::builder::Builder;
use super::drawing::text;
use super::package::{Element, Package, PartSource};

struct SlideReader<'a> {
    builder: &'a mut Builder,
    size: Option<SlideSize>,
    /// These two are by the names of their parts, as many slides share each.
    layouts: HashMap<String, Rc<SlideLayout>>,
    masters: HashMap<String, Rc<Element>>,
    /// The names of those who commented, by their ids.
    authors: HashMap<String, String>,
}

pub fn read(package: &Package<'_>, main_part: &str, builder: &mut Builder) -> Result<(), Failure> {
    let source = PartSource::of(package, main_part)?;
    let root = package.xml(main_part)?;
    let size =
        root.child("sldSz").and_then(|size| Some(SlideSize { width: size.number("cx")?, height: size.number("cy")? }));
    let mut deck =
        SlideReader { builder, size, layouts: HashMap::new(), masters: HashMap::new(), authors: HashMap::new() };
    for kind in ["commentAuthors", "authors"] {
        let authors = deck.builder.or_gap("the comments' authors", source.xml_of_kind(kind))?.unwrap_or_default();
        let entry = |author: &Element| Some((author.attr("id")?.to_owned(), author.attr("name")?.to_owned()));
        deck.authors.extend(authors.children().filter_map(entry));
    }
    for (number, entry) in (1..).zip(root.children_named("sldIdLst").flat_map(Element::children)) {
        let outcome = source.part(entry.prefixed_attr("id")).and_then(|part| deck.add_slide(number, package, part));
        deck.builder.or_gap(&format!("slide {number}"), outcome)?;
    }
    Ok(())
}

impl SlideReader<'_> {
    fn add_slide(&mut self, number: usize, package: &Package<'_>, part: &str) -> Result<(), Failure> {
        let slide = package.xml(part)?;
        if slide.flag("show") == Some(false) {
            self.builder.hidden_slide(number);
            return Ok(());
        }
        let source = PartSource::of(package, part)?;
        let mut shapes = shapes::shown_shapes_of(&slide, self.size);
        let title = shapes::take_title(&mut shapes, &source).unwrap_or_default();
        let layout = self.layout_of(&source);
        let layout = self.builder.or_gap("a layout, which gives slides their bullets,", layout)?.unwrap_or_default();
        self.builder.begin_slide(number, &title);
        shapes.iter().try_for_each(|shape| shapes::add(shape, &layout, &source, self.builder))?;
        let has_only_pictures = self.builder.is_slide_empty() && slide.find("blip").is_some();
        if has_only_pictures || shapes.into_iter().any(shapes::is_large_undescribed_picture) {
            self.builder.end_slide_with_picture(number);
        }
        let outcome = self.add_notes(&source).and_then(|()| self.add_comments(&source));
        self.builder.or_gap(&format!("the notes or comments of slide {number}"), outcome).map(drop)
    }

    fn layout_of(&mut self, slide: &PartSource<'_, '_>) -> Result<Rc<SlideLayout>, Failure> {
        let Some(part) = slide.relationships.parts_of_kind("slideLayout").next() else { return Ok(Rc::default()) };
        if let Some(layout) = self.layouts.get(part) {
            return Ok(layout.clone());
        }
        let (own, source) = (slide.package.xml(part)?, PartSource::of(slide.package, part)?);
        shapes::add_fixed_text(&own, &source, self.builder);
        let layout = Rc::new(SlideLayout { own, master: self.master_of(&source)? });
        self.layouts.insert(part.to_owned(), layout.clone());
        Ok(layout)
    }

    fn master_of(&mut self, layout: &PartSource<'_, '_>) -> Result<Rc<Element>, Failure> {
        let Some(part) = layout.relationships.parts_of_kind("slideMaster").next() else { return Ok(Rc::default()) };
        if let Some(master) = self.masters.get(part) {
            return Ok(master.clone());
        }
        let master = Rc::new(layout.package.xml(part)?);
        shapes::add_fixed_text(&master, &PartSource::of(layout.package, part)?, self.builder);
        self.masters.insert(part.to_owned(), master.clone());
        Ok(master)
    }

    fn add_notes(&mut self, slide: &PartSource<'_, '_>) -> Result<(), Failure> {
        let Some(part) = slide.relationships.parts_of_kind("notesSlide").next() else { return Ok(()) };
        let (notes, source) = (slide.package.xml(part)?, PartSource::of(slide.package, part)?);
        let layout = SlideLayout::default();
        let outer = self.builder.begin_nested();
        let shapes = shapes::shapes_of(&notes);
        let outcome = shapes.into_iter().try_for_each(|shape| shapes::add(shape, &layout, &source, self.builder));
        let blocks = self.builder.end_nested(outer);
        self.builder.speakers_notes(blocks);
        outcome
    }

    /// An old comment has plain text. A new one has a shape's, and may have replies.
    fn add_comments(&mut self, slide: &PartSource<'_, '_>) -> Result<(), Failure> {
        for part in slide.relationships.parts_of_kind("comments") {
            let (root, source) = (slide.package.xml(part)?, PartSource::of(slide.package, part)?);
            for comment in root.children().flat_map(|first| [first].into_iter().chain(first.find_all("reply"))) {
                let plain = comment.child("text").map(|text| text.text().as_ref().into());
                let text = plain.or_else(|| Some(text::one_line(comment.child("txBody")?, &source)));
                let author = comment.attr("authorId").and_then(|id| self.authors.get(id));
                self.builder.comment(author.map_or("", String::as_str), &text.unwrap_or_default());
            }
        }
        Ok(())
    }
}
