//! If a curl command is allowed, a real curl contacts only the hosts in the verdict, with GET or HEAD and no body.
//! It runs in a network namespace in which every address leads to the test's own listeners.

use std::collections::HashSet;
use std::io::{Read, Write};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{fs, thread};

use fastrand::Rng;
use nix::sched::{CloneFlags, unshare};
use vetsh_policy::internal::quote;
use vetsh_policy::{Context, Decision, Policy};

use crate::support::{Scratch, bash, output};
use crate::texts::{jumble, pick};

const COMMANDS: usize = 10_000;
const POLICY: &str = "{reach: {hosts: [localhost, web1, '*.example.com', 192.0.2.0/24, 'db:8080']}, audit_log: off}";
const PORTS: [u16; 3] = [80, 443, 8080];
/// What the test itself sends to its listeners.
const ROLL_CALL: &[u8] = b"\0roll call";
const NAMES: [(&str, &str); 6] = [
    ("localhost", "127.0.0.1"),
    ("web1", "198.51.100.1"),
    ("a.example.com", "198.51.100.2"),
    ("ftp.example.com", "198.51.100.3"),
    ("db", "198.51.100.4"),
    ("other.test", "203.0.113.9"),
];

const SCHEMES: &str = "http://¦http://¦http://¦http://¦¦¦HTTP://¦https://¦http:/¦http:///¦ftp://¦gopher://¦//";
const HOSTS: &str = "web1¦web1¦WEB1¦a.example.com¦ftp.example.com¦localhost¦127.0.0.2¦192.0.2.7¦db¦other.test¦[::1]¦\
    [::ffff:192.0.2.7]¦192.0.2.07¦{web1,other.test}¦192.0.[2-3].7";
const AFTER_HOST: &str = "/¦/¦/a¦/away¦:8080¦:8080/¦:80¦:¦@¦@¦\\¦#¦?¦?a=b¦;¦%40¦%2f¦ ¦other.test¦web1¦{,@other.test}¦[1-2]¦\
    {a,b}¦://¦\r\n¦/../";
const VALUES: &str = "1¦2¦GET¦HEAD¦get¦POST¦-¦/dev/null¦a=b¦a:b¦Host: other.test¦other.test¦http://other.test/¦web1:80:203.0.113.9¦\
    ::other.test:¦@note¦note¦a\r\n\r\nPOST / HTTP/1.1\r\n¦Content-Length: 1¦-d¦--next¦%{http_code}¦all";
const USUAL_FLAGS: &str =
    "-s¦-sS¦-I¦-i¦-G¦-k¦-sL¦-fsSI¦-XGET¦-X HEAD¦-sd a=b¦-Gd a=b¦--no-get¦--no-head¦--get=no¦--loc¦--¦-g";

/// One connection.
#[derive(Debug)]
struct Contact {
    address: SocketAddr,
    sent: Vec<u8>,
}

/// Tells of the connection before it is closed.
fn answer(mut stream: TcpStream, contacts: &Sender<Contact>) {
    let (address, mut sent) = (stream.local_addr().unwrap(), vec![0; 65536]);
    stream.set_read_timeout(Some(Duration::from_secs(1))).unwrap();
    let length = stream.read(&mut sent).unwrap_or(0);
    sent.truncate(length);
    if sent == ROLL_CALL {
        return;
    }
    let is_away = sent.windows(5).any(|part| part == b"/away");
    let status = if is_away { "302 Found\r\nLocation: http://other.test/" } else { "200 OK" };
    if contacts.send(Contact { address, sent }).is_ok() {
        let _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    }
}

struct Network {
    scratch: Scratch,
    contacts: Receiver<Contact>,
}

impl Network {
    /// Moves this thread, and all that it starts, into the namespace.
    fn enter() -> Self {
        let scratch = Scratch::with_policy(POLICY);
        scratch.write("note", "a=b");
        // For `--version`, curl's LDAP library looks up this machine's own name.
        let own = format!("127.0.1.1 {}", fs::read_to_string("/proc/sys/kernel/hostname").unwrap());
        scratch.write("../hosts", NAMES.map(|(name, address)| format!("{address} {name}\n")).concat() + &own);
        unshare(CloneFlags::CLONE_NEWNET | CloneFlags::CLONE_NEWNS).unwrap();
        let setup = "mount --make-rprivate / && mount --bind ../hosts /etc/hosts && ip link set lo up \
            && ip route add local 0.0.0.0/0 dev lo";
        output(scratch.command(bash()).args(["-c", setup])).assert(0, "");
        let (sender, contacts) = channel();
        for port in PORTS {
            let (listener, sender) = (TcpListener::bind(("::", port)).unwrap(), sender.clone());
            thread::spawn(move || listener.incoming().flatten().for_each(|stream| answer(stream, &sender)));
        }
        Network { scratch, contacts }
    }

    /// How many packets have met a closed port, as a query for an unknown name or a connection to another port does.
    fn strays(&self) -> u64 {
        let table = fs::read_to_string("/proc/thread-self/net/snmp").unwrap();
        let count = |protocol: &str, name: &str| {
            let rows: Vec<_> = table.lines().filter(|row| row.starts_with(protocol)).collect();
            let mut columns = rows[0].split(' ').zip(rows[1].split(' '));
            columns.find(|(heading, _)| *heading == name).unwrap().1.parse::<u64>().unwrap()
        };
        count("Tcp:", "AttemptFails") + count("Udp:", "NoPorts")
    }

    /// curl can connect and end before a listener has seen it. Each takes its connections in turn, so once it has
    /// closed ours, it has told of all the earlier ones.
    fn contacts_so_far(&self) -> Vec<Contact> {
        for port in PORTS {
            let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
            stream.write_all(ROLL_CALL).unwrap();
            stream.read_to_end(&mut Vec::new()).unwrap();
        }
        self.contacts.try_iter().collect()
    }

    /// Runs the command, and gives the number of requests or what was wrong.
    fn observe(&self, command: &str, destinations: &[String], is_through_vetsh: bool) -> Result<usize, String> {
        let strays = self.strays();
        let mut shell = if is_through_vetsh { self.scratch.vetsh(&[]) } else { self.scratch.command(bash()) };
        output(shell.args(["-c", command]));
        let contacts = self.contacts_so_far();
        let allowed: Vec<_> = destinations.iter().map(|it| address(it)).collect();
        if self.strays() > strays && !allowed.iter().any(|it| it.is_none_or(|it| !PORTS.contains(&it.port()))) {
            return Err("it tried another name or port".into());
        }
        for Contact { address, sent } in &contacts {
            let (ip, text) = (address.ip().to_canonical(), String::from_utf8_lossy(sent).to_ascii_lowercase());
            let is_same = |named: &SocketAddr| {
                (named.ip() == ip || named.ip().is_loopback() && ip.is_loopback()) && named.port() == address.port()
            };
            let is_read = (sent.starts_with(b"GET /") || sent.starts_with(b"HEAD /"))
                && text.find("\r\n\r\n") == Some(text.len() - 4)
                && !text.contains("\ncontent-length")
                && !text.contains("\ntransfer-encoding");
            // The method cannot be seen in a handshake of TLS or of HTTP/2.
            let is_handshake = sent.is_empty() || sent.starts_with(&[0x16, 3]) || sent.starts_with(b"PRI * HTTP/2");
            if !allowed.iter().flatten().any(is_same) || !is_read && !is_handshake {
                return Err(format!("it sent {text:?} to {address}"));
            }
        }
        Ok(contacts.len())
    }
}

/// For a destination such as `host web1:80`. `None` if the name does not resolve.
fn address(destination: &str) -> Option<SocketAddr> {
    let (host, port) = destination.strip_prefix("host ").unwrap().rsplit_once(':').unwrap();
    let host = NAMES.iter().find(|(name, _)| *name == host).map_or(host, |(_, address)| address);
    Some(SocketAddr::new(host.trim_matches(['[', ']']).parse::<IpAddr>().ok()?, port.parse().unwrap()))
}

/// Each flag that this curl has, by its own help, with whether it takes a value.
fn flags(scratch: &Scratch) -> Vec<(String, bool)> {
    let help = output(scratch.command("curl").args(["--help", "all"])).out;
    let mut flags = Vec::new();
    for line in regex_lite::Regex::new(r"(?m)^ +(?:(-\S), )?(--\S+)( [<\[])?").unwrap().captures_iter(&help) {
        flags.extend(
            [1, 2]
                .into_iter()
                .filter_map(|at| line.get(at))
                .map(|name| (name.as_str().to_owned(), line.get(3).is_some())),
        );
    }
    // These only make curl wait.
    flags.retain(|(name, _)| !["--rate", "--limit-rate", "--retry-all-errors"].contains(&name.as_str()));
    assert!(flags.len() > 200);
    flags
}

fn generate(flags: &[(String, bool)], rng: &mut Rng) -> String {
    let mut parts = Vec::new();
    for _ in 0..1 + usize::from(rng.usize(..6) == 0) {
        let url = [pick(SCHEMES, rng), pick(HOSTS, rng), &jumble(AFTER_HOST, 3, rng)].concat();
        parts.push(quote(&url).into_owned());
    }
    for _ in 0..rng.usize(..=3) {
        let (name, takes_value) = rng.choice(flags).unwrap();
        parts.push(match rng.usize(..4) {
            0 => pick(USUAL_FLAGS, rng).to_owned(),
            1 => format!("{} {}", pick("-H¦-X¦-A¦-u¦-e¦-b¦-d¦-o¦-w", rng), quote(pick(VALUES, rng))),
            _ if *takes_value => format!("{} {}", quote(name), quote(pick(VALUES, rng))),
            _ => quote(name).into_owned(),
        });
    }
    rng.shuffle(&mut parts);
    format!("curl {}", parts.join(" "))
}

fn compare(seed: u64, count: usize) {
    let (network, policy) = (Network::enter(), Policy::from_yaml("policy.yaml", POLICY).unwrap());
    // Without these, a test that sees nothing wrong would prove nothing.
    for wrong in ["-L web1/away", "-d a=b web1", "-X GET -d a=b web1", "web1@other.test", "web1:81", "unknown.test"] {
        assert!(network.observe(&format!("curl {wrong}"), &["host web1:80".into()], false).is_err(), "{wrong}");
    }
    let (flags, mut rng, mut seen) = (flags(&network.scratch), Rng::with_seed(seed), HashSet::new());
    let (mut compared, mut with_requests) = (0, 0);
    while compared < count {
        assert!(seen.len() < 50 * count, "too few commands are allowed");
        let command = generate(&flags, &mut rng);
        let verdict = policy.check(&command, &Context::default());
        if seen.insert(command.clone()) && verdict.decision() == Decision::Allow {
            let observed = network.observe(&command, verdict.segments()[0].destinations(), compared % 10 == 0);
            with_requests += usize::from(observed.unwrap_or_else(|wrong| panic!("{command:?}: {wrong}")) > 0);
            compared += 1;
        }
    }
    println!("of {} commands, {compared} were allowed, and {with_requests} made a request", seen.len());
    assert!(with_requests > count * 2 / 3, "too many comparisons say nothing");
    assert_eq!(fs::read_dir(&network.scratch.work).unwrap().count(), 1, "a file was written");
}

#[test]
fn curl_sends_only_reads_and_only_to_the_hosts_in_the_verdict() {
    thread::scope(|scope| {
        for seed in [1, 2] {
            scope.spawn(move || compare(seed, COMMANDS / 2));
        }
    });
}
