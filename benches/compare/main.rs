//! lifescreen beside its peers, in CPU time. `benches/run` installs them and starts this.

#[cfg(target_os = "linux")]
mod bench;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod endurance;
#[cfg(target_os = "linux")]
mod first_build;
#[cfg(target_os = "linux")]
mod hashlife;
#[cfg(target_os = "linux")]
mod hostile;
#[cfg(target_os = "linux")]
mod peers;
#[cfg(target_os = "linux")]
mod process;
#[cfg(target_os = "linux")]
mod saver;
#[cfg(target_os = "linux")]
mod scale;
#[cfg(target_os = "linux")]
mod start;
#[cfg(target_os = "linux")]
mod step;
#[cfg(target_os = "linux")]
mod wallpaper;

#[cfg(target_os = "linux")]
fn main() {
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    type Part = fn(&bench::Bench);
    let parts: [(&str, Part); 17] = [
        ("step", step::table),
        ("rules", step::other_rules),
        ("hashlife", hashlife::table),
        ("giant", hashlife::giant),
        ("scale", scale::table),
        ("writing", scale::writing),
        ("search", scale::search),
        ("start", start::table),
        ("hostile", hostile::table),
        ("soup", saver::soup),
        ("saver", saver::table),
        ("themes", saver::themes_and_worlds),
        ("wallpaper", wallpaper::table),
        ("editor", editor::table),
        ("ecosystem", scale::ecosystem),
        ("build", first_build::table),
        ("endurance", endurance::run),
    ];
    for (_, part) in parts.iter().filter(|(name, _)| {
        (asked.is_empty() && *name != "endurance") || asked.iter().any(|asked| asked == name)
    }) {
        part(&bench::Bench::new());
        println!();
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("The benchmark's peers and its measurements need Linux.");
}
