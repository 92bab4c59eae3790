fn main() -> std::process::ExitCode {
    statedef::cli::main()
}
