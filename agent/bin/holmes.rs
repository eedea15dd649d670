fn main() -> std::process::ExitCode {
    vetsh_holmes::main()
}
