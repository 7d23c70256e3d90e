//! `render` through ffmpeg.

use crate::or_skip;

use crate::support::*;
use std::os::unix::fs::PermissionsExt;

fn probe(home: &Home, file: &str) -> serde_json::Value {
    let arguments =
        ["-v", "error", "-of", "json", "-count_frames", "-show_streams", "-show_format"];
    Finished::of(home.program("ffprobe").args(arguments).arg(home.path.join(file))).json()
}

fn files(home: &Home) -> Vec<String> {
    let names =
        home.path.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name != "bin").collect()
}

#[test]
fn a_playlist_is_a_video_of_its_length_that_players_take_whatever_its_name() {
    or_skip!(has_programs(&["ffmpeg", "ffprobe"]).then_some(()));
    let home = Home::new();
    home.write(
        "lesson.toml",
        "[[scene]]\npattern = 'Glider'\nseconds = 1.5\n[[scene]]\npattern = 'Pulsar'\nseconds = 1",
    );
    for (file, codec) in [("-y pipe:1 %d $(x).mp4", "h264"), ("http:a.WEBM", "vp9")] {
        home.run(&format!(
            "render --playlist lesson.toml --size 321x181 --fps 20 '--output={file}'"
        ))
        .succeeded();
        let found = probe(&home, file);
        let stream = &found["streams"][0];
        assert_eq!(
            [
                &stream["codec_name"],
                &stream["pix_fmt"],
                &stream["color_space"],
                &stream["nb_read_frames"]
            ],
            [codec, "yuv420p", "bt709", "50"]
        );
        assert!(stream["width"] == 322 && found["format"]["duration"] == "2.500000", "{found}");
    }
    assert_eq!(files(&home).len(), 3);
}

#[test]
fn its_colours_are_those_of_the_picture() {
    or_skip!(has_programs(&["ffmpeg"]).then_some(()));
    let home = Home::new();
    home.write_own(
        "config.toml",
        "theme = 'mine'\n[themes.mine]\nbackground = '#c02050'\nlive = ['#20c040']",
    );
    home.run("render --pattern block --no-caption --seed 1 --size 320x180 --duration 0.2 -o a.mp4")
        .succeeded();
    Finished::of(home.program("ffmpeg").args([
        "-v",
        "error",
        "-i",
        "a.mp4",
        "-frames:v",
        "1",
        "a.png",
    ]))
    .succeeded();
    let picture = Picture::from_png(&std::fs::read(home.path.join("a.png")).unwrap());
    for colour in [0xc0_20_50_u32, 0x20_c0_40] {
        let is_near = |pixel: &&u32| {
            pixel
                .to_le_bytes()
                .iter()
                .zip(colour.to_le_bytes())
                .all(|(one, other)| one.abs_diff(other) <= 4)
        };
        assert!(picture.pixels.iter().filter(is_near).count() > 100, "{colour:06x}");
    }
}

#[test]
fn with_no_ffmpeg_or_one_that_fails_it_says_what_to_do_and_the_old_file_stays() {
    let home = Home::new();
    home.write("a.mp4", "old");
    let render = || {
        Finished::of(
            home.command("render --pattern pulsar --size 320x180 -o a.mp4")
                .env("PATH", home.path.join("bin")),
        )
    };
    render().failed(1, &["ffmpeg", "apt install"]);
    let broken = home.write("bin/ffmpeg", "#!/bin/sh\necho \"Unknown encoder 'h264'\" >&2\nexit 1");
    std::fs::set_permissions(broken, std::fs::Permissions::from_mode(0o755)).unwrap();
    render().failed(1, &["a.mp4", "Unknown encoder", ".webm"]);
    assert_eq!((files(&home), home.read("a.mp4")), (vec!["a.mp4".to_owned()], "old".to_owned()));
    home.run("render --size 8000x4000 -o b.mp4").failed(2, &["4096x2304"]);
    home.run("render --fps 10 -o b.gif").failed(2, &["--fps"]);
}

#[test]
fn an_interruption_leaves_no_half_a_file() {
    or_skip!(has_programs(&["ffmpeg"]).then_some(()));
    let home = Home::new();
    let mut render =
        Process::start(&mut home.command("render --size 320x180 --duration 9000 -o a.mp4"));
    eventually("it writes", || !files(&home).is_empty());
    render.signal(rustix::process::Signal::INT);
    assert!(render.ended().code() == Some(1) && files(&home).is_empty());
}
