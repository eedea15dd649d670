fn main() -> std::process::ExitCode {
    vetsh_cli::main()
}

/// tokio and SQLite each need one function of the system's libm, and loading that would take a tenth of `vetsh check`.
#[cfg(all(feature = "dist", target_os = "linux", target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

#[cfg(all(feature = "dist", target_os = "linux", target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn log(number: f64) -> f64 {
    libm::log(number)
}
