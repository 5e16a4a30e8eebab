//! OpenDocument's workbooks. Their cells are stored with the text that they show.

mod cells;
mod table;

use bl_types::Failure;

use self::cells::Contents;
use super::book::Workbook;
use crate::office::builder::Builder;
use crate::office::open::OpenStyles;
use crate::office::package::{Element, Package, XmlStream};

pub fn read(package: &Package<'_>, main_part: &str) -> Result<Workbook, Failure> {
    let mut workbook = Workbook::default();
    let common = workbook.gaps.unless_damaged("the styles", package.xml_if_any("styles.xml"))?.unwrap_or_default();
    let xml = package.text(main_part)?;
    let mut stream = XmlStream::new(&xml);
    stream.next_child()?;
    let mut own = Element::default();
    while let Some(section) = stream.next_child()?.filter(|section| section.name() != "body") {
        let section = stream.fill(section)?;
        if section.name() == "automatic-styles" {
            own = section;
        }
    }
    let styles = OpenStyles::of_groups(common.children_named("styles").chain([&own]));
    stream.next_named("spreadsheet")?;
    while let Some(table) = stream.next_named("table")? {
        let name = table.attr("name").unwrap_or_default();
        let mut properties =
            styles.chain("table", &table).into_iter().filter_map(|style| style.child("table-properties"));
        if properties.find_map(|properties| properties.flag("display")) == Some(false) {
            workbook.leave_out_hidden(name);
            stream.skip()?;
            continue;
        }
        let contents = Contents { package, styles: &styles, drawings: Builder::default() };
        // All sheets are in one part, so none can be found after one that is damaged.
        let sheet = table::read(&mut stream, contents, &mut workbook.allowance)?;
        workbook.add(name, Ok(sheet))?;
    }
    workbook.finish()
}
