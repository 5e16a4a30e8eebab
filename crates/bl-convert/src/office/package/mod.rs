//! The ZIP archive of XML parts that Office, OpenDocument and EPUB files all are.

mod archive;
mod kind;
mod limits;
mod relationships;
mod source;
mod stream;
mod xml;

pub use self::archive::{Package, encrypted, resolve};
pub use self::kind::{PackageKind, kind_of};
pub use self::limits::too_large;
pub use self::relationships::Relationships;
pub use self::source::PartSource;
pub use self::stream::XmlStream;
pub use self::xml::{Element, Node};
