fn main() -> std::process::ExitCode {
    vetsh_cli::main()
}
