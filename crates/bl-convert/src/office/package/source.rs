//! A part that is being read, as its ids see the rest of the file.

use bl_types::{Failure, PageCause};

use super::archive::Package;
use super::relationships::Relationships;
use super::xml::Element;

pub struct PartSource<'a, 'file> {
    pub package: &'a Package<'file>,
    pub relationships: Relationships,
}

impl<'a, 'file> PartSource<'a, 'file> {
    pub fn of(package: &'a Package<'file>, part: &str) -> Result<Self, Failure> {
        Ok(Self { package, relationships: Relationships::of(package, part)? })
    }

    /// The name of the part that has this id.
    pub fn part(&self, id: Option<&str>) -> Result<&str, Failure> {
        let part = id.and_then(|id| self.relationships.part(id));
        part.ok_or_else(|| Failure::of_page(PageCause::Damaged, "it is not in the file"))
    }

    /// The address that the element's `r:id` stands for.
    pub fn link(&self, element: &Element) -> Option<&str> {
        self.relationships.link(element.prefixed_attr("id")?)
    }

    /// The root of the first part of this kind, or an empty element if there is none.
    pub fn xml_of_kind(&self, kind: &'static str) -> Result<Element, Failure> {
        self.relationships.xml_of_kind(self.package, kind)
    }
}
