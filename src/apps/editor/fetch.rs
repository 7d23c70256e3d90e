//! Fetching a pasted link, with `curl`. macOS, Windows and most of Linux have it, and it brings the
//! system's certificates and proxies, where a client of our own would put TLS in the saver.

use crate::base::problem::{Problem, Result};
use crate::files::library::limited_bytes;
use crate::world::pattern::Limits;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

pub const TIME_OUT: Duration = Duration::from_secs(20);

/// The text, if it is nothing but a web link.
pub fn link(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| {
        (text.starts_with("http://") || text.starts_with("https://"))
            && !text.contains(char::is_whitespace)
    })
}

/// Fails past the size limit of a pattern file.
pub fn fetch(link: &str, time_out: Duration) -> Result<Vec<u8>> {
    let mut command = Command::new("curl");
    command.args(["--disable", "--silent", "--show-error", "--fail", "--globoff"]);
    command.args(["--location", "--max-redirs", "5", "--proto", "=http,https"]);
    command.args(["--max-time", &time_out.as_secs_f64().to_string(), "--url", link]);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        &mut command,
        0x0800_0000, /* no console window */
    );
    let started =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut curl = started.map_err(|error| {
        Problem::new(format!("cannot start curl: {error}"))
            .hint("install it, or download the file and open it")
    })?;
    let bytes = curl
        .stdout
        .take()
        .map_or(Ok(Vec::new()), |body| limited_bytes(body, Path::new(link), Limits::COMMANDS));
    if bytes.is_err() {
        _ = curl.kill();
    }
    let ending = curl.wait_with_output().map_err(Problem::new)?;
    let bytes = bytes?;
    if !ending.status.success() {
        let said = String::from_utf8_lossy(&ending.stderr);
        return Err(Problem::new(format!("cannot fetch {link}: {}", said.trim())));
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};

    /// Fetches from a server on loopback that answers one request with `respond`.
    fn fetched(time_out: f64, respond: fn(&mut TcpStream)) -> Result<Vec<u8>> {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let link = format!("http://{}/glider.rle", server.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut client, _) = server.accept().unwrap();
            _ = client.read(&mut [0; 4096]);
            respond(&mut client);
        });
        fetch(&link, Duration::from_secs_f64(time_out))
    }

    #[test]
    fn a_link_is_fetched_within_a_size_and_a_time() {
        if Command::new("curl").arg("--version").output().is_err() {
            assert!(std::env::var_os("LIFESCREEN_TEST_ALL").is_none(), "curl is missing");
            _ = writeln!(
                std::io::stderr(),
                "LEFT OUT the test of fetching: needs curl; tests/run installs it"
            );
            return;
        }
        let refusal = |time_out: f64, respond: fn(&mut TcpStream)| {
            fetched(time_out, respond).unwrap_err().to_string()
        };
        assert_eq!(
            fetched(20.0, |client| _ = client.write_all(b"HTTP/1.0 200 OK\r\n\r\n3o!")).unwrap(),
            b"3o!"
        );
        assert!(
            refusal(20.0, |client| _ = client.write_all(b"HTTP/1.0 404 Not Found\r\n\r\n"))
                .contains("404")
        );
        assert!(refusal(0.3, |client| _ = client.read(&mut [0])).contains("timed out"));
        let too_much = |client: &mut TcpStream| {
            _ = client.write_all(b"HTTP/1.0 200 OK\r\n\r\n");
            _ = (0..80).try_for_each(|_| client.write_all(&vec![b'b'; 1 << 20]));
        };
        assert!(refusal(20.0, too_much).contains("limit of 64 MiB"));
    }

    #[test]
    fn only_a_bare_web_link_is_one() {
        assert_eq!(
            [" https://a/b.rle\n", "file:///etc/hosts", "https://a/b\n3o!"].map(link),
            [Some("https://a/b.rle"), None, None]
        );
    }
}
