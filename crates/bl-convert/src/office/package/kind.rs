//! Tells what a ZIP archive is by what it holds.

use bl_types::{Failure, PageCause};

use super::archive::{Package, encrypted};
use super::relationships::Relationships;
use super::stream::XmlStream;

const USUAL_MAIN_PARTS: [&str; 4] = ["word/document.xml", "ppt/presentation.xml", "xl/workbook.xml", "xl/workbook.bin"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PackageKind {
    Word,
    PowerPoint,
    Excel,
    BinaryExcel,
    OpenText,
    /// Also a drawing, whose pages are as slides.
    OpenSlides,
    OpenSheets,
    Epub,
}

/// Its kind, and the name of the part at which reading starts.
pub fn kind_of(package: &Package<'_>) -> Result<(PackageKind, String), Failure> {
    if package.has("META-INF/container.xml") {
        return Ok((PackageKind::Epub, "META-INF/container.xml".into()));
    }
    if package.xml_if_any("META-INF/manifest.xml")?.find("encryption-data").is_some() {
        return Err(encrypted());
    }
    let relationships = Relationships::of(package, "")?;
    let named = relationships.parts_of_kind("officeDocument").next();
    let usual = USUAL_MAIN_PARTS.into_iter().chain(["content.xml"]);
    let Some(main) = named.into_iter().chain(usual).find(|part| package.has(part)).or(named) else {
        return Err(unknown());
    };
    let kind = if main.ends_with(".bin") { PackageKind::BinaryExcel } else { kind_by_root(&package.text(main)?)? };
    Ok((kind, main.to_owned()))
}

fn kind_by_root(xml: &str) -> Result<PackageKind, Failure> {
    let mut stream = XmlStream::new(xml);
    let mut root = stream.next_child()?.unwrap_or_default();
    if root.name() == "document-content" && stream.next_named("body")?.is_some() {
        root = stream.next_child()?.unwrap_or_default();
        if root.name() == "presentation" {
            return Ok(PackageKind::OpenSlides);
        }
    }
    match root.name() {
        "document" => Ok(PackageKind::Word),
        "presentation" => Ok(PackageKind::PowerPoint),
        "workbook" => Ok(PackageKind::Excel),
        "text" => Ok(PackageKind::OpenText),
        "drawing" => Ok(PackageKind::OpenSlides),
        "spreadsheet" => Ok(PackageKind::OpenSheets),
        _ => Err(unknown()),
    }
}

fn unknown() -> Failure {
    Failure::of_page(PageCause::UnsupportedType, "it is an archive, or a document of no known kind")
}
