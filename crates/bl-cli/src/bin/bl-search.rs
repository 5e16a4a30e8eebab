//! The command's second name. It hands over to the `bl` beside it, so that the program is optimised and linked once.

use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    use std::env;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    // Naming anything of the library here would link all of it, so this repeats its `LAUNCHED_ARGUMENT`.
    const LAUNCHED_ARGUMENT: &str = "--launched-as-bl-search";

    let error = match env::current_exe().and_then(|own| own.canonicalize()) {
        Ok(own) => Command::new(own.with_file_name("bl")).arg(LAUNCHED_ARGUMENT).args(env::args_os().skip(1)).exec(),
        Err(error) => error,
    };
    eprintln!("bl-search: the program bl must be in the same folder, and cannot be run: {error}");
    // What a shell gives for a command that is missing.
    ExitCode::from(127)
}

/// A process cannot be replaced here, and a parent that only waits would be the one to get a host's kill.
#[cfg(not(unix))]
fn main() -> ExitCode {
    bl_cli::main()
}
