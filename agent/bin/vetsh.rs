fn main() -> std::process::ExitCode {
    vetsh_proxy::main()
}
