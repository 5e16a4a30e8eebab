fn main() -> std::process::ExitCode {
    bl_cli::main()
}
