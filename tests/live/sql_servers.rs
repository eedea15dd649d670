//! PostgreSQL and MariaDB with a password and TLS, for holmes's `type: database`.

use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::databases::{NOBODY, scratch};
use crate::setting;
use crate::support::daemon::Daemon;
use crate::support::{Scratch, eventually, output};

/// HolmesGPT takes these signs as they stand.
pub const PASSWORD: &str = "12/made?up#value";

pub struct Sql {
    server: Daemon,
    client: Vec<String>,
    pub url: String,
    pub scratch: Scratch,
}

/// It has `ca.pem`, and `server.pem` and `server.key` for 127.0.0.1.
pub fn with_certificates() -> Scratch {
    let scratch = scratch("{}");
    let new = "req -x509 -newkey rsa:2048 -nodes -days 2";
    let signed = "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:false";
    for (name, more) in [("ca", "-batch"), ("server", signed)] {
        let args = format!("{new} -subj /CN={name} -keyout {name}.key -out {name}.pem {more}");
        output(scratch.command("openssl").args(args.split(' ')).uid(NOBODY)).assert(0, "");
    }
    scratch
}

impl Sql {
    pub fn postgres() -> Self {
        let (scratch, programs) = (with_certificates(), setting("VETSH_LIVE_TOOLS") + "/postgresql/bin");
        scratch.write("password", PASSWORD);
        let mut initdb = scratch.command(format!("{programs}/initdb"));
        output(initdb.args("-NU admin -A scram-sha-256 --pwfile password ../data".split(' ')).uid(NOBODY))
            .assert(0, "");
        // As an argument, no test could turn it off.
        scratch.write("../data/postgresql.auto.conf", "ssl = on\n");
        let server = Daemon::start(|port| {
            let mut server = scratch.command(format!("{programs}/postgres"));
            server.args(["-FD", "../data", "-k", "", "-h", "127.0.0.1", "-p", &port.to_string()]);
            server.args(["--ssl_cert_file=../work/server.pem", "--ssl_key_file=../work/server.key"]);
            server.stderr(std::fs::File::create(scratch.work.join("log")).unwrap()).uid(NOBODY);
            server
        });
        let login = format!("host=127.0.0.1 port={} user=admin dbname=postgres password={PASSWORD}", server.port);
        let url = format!("postgresql://admin:{PASSWORD}@127.0.0.1:{}/postgres", server.port);
        Sql { server, client: vec![format!("{programs}/psql"), login, "-XAtc".into()], url, scratch }.ready()
    }

    pub fn mariadb() -> Self {
        let scratch = with_certificates();
        let home = scratch.home.display();
        let options = ["--no-defaults".into(), format!("--datadir={home}/data"), "--innodb-log-file-size=4M".into()];
        let mut install = scratch.command("mariadb-install-db");
        output(install.args(&options).arg("--auth-root-authentication-method=normal").uid(NOBODY)).assert(0, "");
        let server = Daemon::start(|port| {
            let mut server = scratch.command("/usr/sbin/mariadbd");
            server.args(&options).args(["--bind-address=127.0.0.1", &format!("--port={port}"), "--socket=socket"]);
            server.args(["--ssl-cert=../work/server.pem", "--ssl-key=../work/server.key", "--skip-name-resolve"]);
            server.args(["--log-error=log", "--character-set-server=utf8mb4"]).uid(NOBODY);
            server
        });
        let client = format!("mariadb --no-defaults -h 127.0.0.1 -P {} -u root test -Ne", server.port);
        let url = format!("mysql+pymysql://admin:{PASSWORD}@127.0.0.1:{}/test", server.port);
        let sql = Sql { server, client: client.split(' ').map(str::to_owned).collect(), url, scratch }.ready();
        sql.run(&format!("grant all on *.* to admin identified by '{PASSWORD}'"));
        sql
    }

    fn ready(self) -> Self {
        eventually(|| output(&mut self.client("select 1")).status == 0);
        self
    }

    pub fn port(&self) -> u16 {
        self.server.port
    }

    /// The server's own client.
    pub fn client(&self, sql: &str) -> Command {
        let mut client = self.scratch.command(&self.client[0]);
        client.args(&self.client[1..]).arg(sql);
        client
    }

    pub fn run(&self, sql: &str) -> String {
        output(&mut self.client(sql)).assert(0, "").out.trim().to_owned()
    }
}
