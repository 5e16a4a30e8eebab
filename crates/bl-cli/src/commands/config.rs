//! `bl config`

use std::io::{ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use bl_engine::{Setup, create_private};
use bl_request::config::EXAMPLE;
use bl_types::Error;
use serde_json::json;

use super::context::Context;
use crate::console::Console;
use crate::render;

/// `named` is the value of `--config`.
pub fn path(console: &Console, named: Option<&Path>) -> Result<u8, Error> {
    let path = place(named)?;
    let found = json!({"path": path.to_string_lossy(), "exists": path.exists()});
    Ok(console.show(&found, || format!("{}\n", path.display()), 0))
}

pub fn init(console: &Console, named: Option<&Path>) -> Result<u8, Error> {
    let path = place(named)?;
    let shown = path.display();
    match create_private(&path).and_then(|mut file| file.write_all(EXAMPLE.as_bytes())) {
        Ok(()) => Ok(console.show(&json!({"path": path.to_string_lossy()}), || format!("Wrote {shown}\n"), 0)),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(Error::file(format!("{shown} exists already, and is left as it is")))
        }
        Err(error) => Err(Error::file(format!("{shown} cannot be written: {error}"))),
    }
}

pub fn show(context: &Context<'_>) -> u8 {
    let values = context.engine.values_in_force(context.setup);
    let file = context.setup.config_path.as_ref().map(|path| path.to_string_lossy());
    let as_text = || {
        let rows = values.iter().map(|value| [value.name.clone(), value.value.clone(), value.from.clone()]);
        let file = file.as_deref().unwrap_or("none; bl config init writes one");
        format!("File: {file}\n\n{}", render::table(["NAME", "VALUE", "FROM"], rows))
    };
    context.console.show(&json!({"path": file, "values": values}), as_text, 0)
}

fn place(named: Option<&Path>) -> Result<PathBuf, Error> {
    let Some(path) = Setup::config_place(named) else {
        return Err(Error::system("this user has no folder for configuration; name a file in BL_CONFIG"));
    };
    path::absolute(&path).map_err(|error| Error::file(format!("{} cannot be found: {error}", path.display())))
}
