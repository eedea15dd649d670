//! Where this process looks up users and hosts.

/// A static glibc would load the machine's plugins, such as those for LDAP and mDNS, which are made for another glibc
/// and can crash it. This leaves it with the sources that it has built in. Call it before any lookup.
pub fn use_built_in_name_services() {
    #[cfg(all(target_os = "linux", target_env = "gnu", target_feature = "crt-static"))]
    {
        unsafe extern "C" {
            fn __nss_configure_lookup(database: *const libc::c_char, services: *const libc::c_char) -> libc::c_int;
        }
        for (database, services) in [(c"passwd", c"files"), (c"hosts", c"files dns")] {
            // SAFETY: it is declared so in <nss.h>, and reads two strings that last as long as the process.
            unsafe { __nss_configure_lookup(database.as_ptr(), services.as_ptr()) };
        }
    }
}
