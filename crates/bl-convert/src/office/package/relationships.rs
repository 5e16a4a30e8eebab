//! What one part of an Office file refers to: other parts, and addresses on the web.

use std::collections::HashMap;

use bl_types::Failure;

use super::archive::{Package, resolve};
use super::xml::Element;

#[derive(Default)]
pub struct Relationships {
    all: Vec<Relationship>,
    places: HashMap<String, usize>,
}

struct Relationship {
    /// The last word of its type, such as `styles`. The rest differs in strict files.
    kind: String,
    /// An address as it is written if it is external, and else a part's full name.
    target: String,
    is_external: bool,
}

impl Relationships {
    /// The package's own are those of the part `""`. A part need not have any.
    pub fn of(package: &Package<'_>, part: &str) -> Result<Self, Failure> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let mut found = Self::default();
        for entry in package.xml_if_any(&format!("{folder}/_rels/{name}.rels"))?.children() {
            let field = |name| entry.attr(name).unwrap_or_default();
            let is_external = field("TargetMode").eq_ignore_ascii_case("external");
            found.places.insert(field("Id").to_owned(), found.all.len());
            found.all.push(Relationship {
                kind: field("Type").rsplit('/').next().unwrap_or_default().to_owned(),
                target: if is_external { field("Target").to_owned() } else { resolve(part, field("Target")) },
                is_external,
            });
        }
        Ok(found)
    }

    /// The part that has this id.
    pub fn part(&self, id: &str) -> Option<&str> {
        self.target(id, false)
    }

    /// The address outside the file that has this id.
    pub fn link(&self, id: &str) -> Option<&str> {
        self.target(id, true)
    }

    pub fn parts_of_kind(&self, kind: &'static str) -> impl Iterator<Item = &str> {
        self.all.iter().filter(move |one| one.kind == kind && !one.is_external).map(|one| &*one.target)
    }

    /// The root of the first part of this kind, or an empty element if there is none.
    pub fn xml_of_kind(&self, package: &Package<'_>, kind: &'static str) -> Result<Element, Failure> {
        self.parts_of_kind(kind).next().map_or_else(|| Ok(Element::default()), |part| package.xml(part))
    }

    fn target(&self, id: &str, is_external: bool) -> Option<&str> {
        let one = &self.all[*self.places.get(id)?];
        (one.is_external == is_external).then_some(&one.target)
    }
}
