//! When a view plays, and when the host's process must end.
//!
//! Since macOS 14 the host never stops or frees a view. It also makes full-size views ahead of
//! time and animates them unseen, and neither `isPreview` nor the window tells which is which.
//! So a view goes by its size and by what else is happening on the Mac.

use std::time::Duration;

/// The first version whose host leaves views running.
const SONOMA: isize = 14;
/// The first whose preview may have any size, and may outlive System Settings.
const TAHOE: isize = 26;
/// In points. The preview in System Settings is 296x184.
const LARGEST_PREVIEW: [f64; 2] = [400.0, 300.0];
/// A hand that has started the saver is off the mouse within this time.
const HAND_OFF_TIME: Duration = Duration::from_secs(3);
/// A host that ends as the saver is dismissed is started again, and plays unseen. So it waits.
const EXIT_DELAY: Duration = Duration::from_secs(2);
/// The version that gives some views the size of another screen, or no window. Those stay unseen.
const VENTURA: isize = 13;

#[derive(Clone, Copy, Debug, Default)]
pub struct HostState {
    /// The major version of macOS, if the host is Apple's `legacyScreenSaver`. Others are trusted.
    pub host_version: Option<isize>,
    /// Whether the system has announced that a saver started.
    pub has_started: bool,
    /// Whether the system's screen saver app is running, or the session is locked.
    pub is_covered: bool,
    pub settings_are_open: bool,
    pub idle: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct ViewState {
    /// In points.
    pub size: [f64; 2],
    /// Since it was started.
    pub age: Duration,
    /// Whether a later view of the same size has probably taken its place.
    pub is_superseded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewAction {
    Play,
    /// Plays a frame now and then, in case it is seen after all.
    PlayRarely,
    /// It lets go of its show, but keeps the picture for the system to fade out.
    Freeze,
    /// It lets go of its show and its frame, and looks again later.
    Wait,
    /// The same, until the next event.
    Stop,
    EndProcess,
}

/// What a view is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `startAnimation`, or a move into a window.
    Started,
    Stopped,
    SaverStarted,
    SaverStopping,
    MacSleeping,
}

/// What a view remembers of its events. Times are on any one clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct LifeCycle {
    started: Option<Duration>,
    exits_at: Option<Duration>,
}

impl LifeCycle {
    pub fn age(&self, now: Duration) -> Duration {
        now.saturating_sub(self.started.unwrap_or(now))
    }

    pub fn note(&mut self, event: Event, host: &HostState, view: &ViewState, now: Duration) {
        match event {
            Event::Started => self.started = Some(now),
            Event::Stopped => self.started = None,
            Event::SaverStarted => {
                self.exits_at = None;
                // This view may be the one on show, however long ago it was made.
                self.started = self.started.and(Some(now));
            }
            _ if !host.ends_with_saver(view) => {}
            Event::SaverStopping => self.exits_at = self.exits_at.or(Some(now + EXIT_DELAY)),
            Event::MacSleeping => self.exits_at = Some(now),
        }
    }

    pub fn action(&self, host: &HostState, view: &ViewState, now: Duration) -> ViewAction {
        match self.exits_at {
            Some(time) if time <= now => ViewAction::EndProcess,
            Some(_) => ViewAction::Freeze,
            None if self.started.is_none() => ViewAction::Stop,
            None => host.action_for(view),
        }
    }
}

impl ViewState {
    fn is_small(&self) -> bool {
        self.size[0] <= LARGEST_PREVIEW[0] || self.size[1] <= LARGEST_PREVIEW[1]
    }
}

impl HostState {
    fn is_since(&self, version: isize) -> bool {
        self.host_version.is_some_and(|host| host >= version)
    }

    /// Whether the view should take the size of its window.
    pub fn misjudges_size(&self, view: &ViewState) -> bool {
        self.host_version == Some(VENTURA) && !view.is_small()
    }

    fn action_for(&self, view: &ViewState) -> ViewAction {
        let is_at_desk = self.idle < HAND_OFF_TIME && !self.is_covered;
        if view.size.iter().any(|&side| side < 1.0) {
            ViewAction::Wait
        } else if !self.is_since(SONOMA) {
            ViewAction::Play
        } else if view.is_small() && !self.settings_are_open {
            // With somebody at the desk, no other view of this process can be on show.
            let is_orphan = self.is_since(TAHOE) && is_at_desk && view.age > HAND_OFF_TIME;
            if is_orphan { ViewAction::EndProcess } else { ViewAction::Wait }
        } else if !view.is_small() && !self.may_show(view) {
            ViewAction::Wait
        } else if view.is_superseded {
            ViewAction::PlayRarely
        } else {
            ViewAction::Play
        }
    }

    /// The announcements can be missed, and a frozen saver is worse than a wasted frame. But input
    /// ends a saver, so it tells too.
    fn may_show(&self, view: &ViewState) -> bool {
        let is_untouched = self.idle + HAND_OFF_TIME >= view.age;
        let may_be_preview = self.is_since(TAHOE) && self.settings_are_open;
        self.is_covered
            || is_untouched
            || may_be_preview
            || (self.has_started && self.idle >= HAND_OFF_TIME)
    }

    /// Whether the process ends when the saver is dismissed or the Mac sleeps. Stopping the view
    /// is not enough, as the host may start it again.
    fn ends_with_saver(&self, view: &ViewState) -> bool {
        self.is_since(SONOMA) && !view.is_small()
    }
}

#[cfg(test)]
mod tests {
    use super::ViewAction::*;
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);
    const SCREEN: ViewState =
        ViewState { size: [1512.0, 982.0], age: MINUTE, is_superseded: false };
    const PREVIEW: ViewState = ViewState { size: [296.0, 184.0], ..SCREEN };

    fn at_desk(version: isize) -> HostState {
        HostState { host_version: Some(version), ..HostState::default() }
    }

    /// What a view does at `until` seconds, after events at theirs.
    fn after(host: HostState, view: ViewState, events: &[(f64, Event)], until: f64) -> ViewAction {
        let mut life = LifeCycle::default();
        for &(time, event) in events {
            life.note(event, &host, &view, Duration::from_secs_f64(time));
        }
        let now = Duration::from_secs_f64(until);
        life.action(&host, &ViewState { age: life.age(now), ..view }, now)
    }

    fn locked(version: isize) -> HostState {
        HostState { is_covered: true, ..at_desk(version) }
    }

    #[test]
    fn a_dismissed_saver_keeps_its_picture_still_and_exits_later_though_the_host_starts_it_again() {
        let events = [(0.0, Event::Started), (60.0, Event::SaverStopping), (60.3, Event::Started)];
        assert_eq!(after(locked(26), SCREEN, &events[..1], 59.0), Play);
        assert_eq!(
            [60.4, 61.9, 62.0].map(|time| after(locked(26), SCREEN, &events, time)),
            [Freeze, Freeze, EndProcess]
        );
        let stopped = [events[0], events[1], (60.1, Event::Stopped)];
        assert_eq!(after(locked(14), SCREEN, &stopped, 60.2), Freeze);
        assert_eq!(after(locked(14), SCREEN, &stopped, 62.0), EndProcess);
    }

    #[test]
    fn a_new_start_of_the_saver_cancels_the_exit_and_sleep_does_not_wait() {
        let events =
            [(0.0, Event::Started), (60.0, Event::SaverStopping), (61.0, Event::SaverStarted)];
        assert_eq!(after(locked(26), SCREEN, &events, 70.0), Play);
        assert_eq!(
            after(locked(26), SCREEN, &[events[0], (9.0, Event::MacSleeping)], 9.0),
            EndProcess
        );
    }

    #[test]
    fn a_view_plays_between_any_start_and_a_stop_however_often_it_is_started() {
        let events = [
            (0.0, Event::Started),
            (1.0, Event::Started),
            (2.0, Event::Stopped),
            (3.0, Event::SaverStarted),
        ];
        let actions =
            [0, 1, 2, 3, 4].map(|count| after(at_desk(13), SCREEN, &events[..count], 5.0));
        assert_eq!(actions, [Stop, Play, Play, Stop, Stop]);
    }

    #[test]
    fn only_a_full_view_on_ventura_takes_its_windows_size() {
        let cases = [(13, SCREEN), (13, PREVIEW), (14, SCREEN)];
        assert_eq!(
            cases.map(|(version, view)| at_desk(version).misjudges_size(&view)),
            [true, false, false]
        );
    }

    #[test]
    fn an_old_or_foreign_host_is_obeyed_and_never_ended() {
        for host in [at_desk(13), HostState::default()] {
            assert_eq!([host.action_for(&SCREEN), host.action_for(&PREVIEW)], [Play, Play]);
            assert!(!host.ends_with_saver(&SCREEN));
        }
    }

    #[test]
    fn dismissal_ends_the_process_of_a_saver_but_not_of_a_preview() {
        assert!(at_desk(14).ends_with_saver(&SCREEN));
        assert!(!at_desk(14).ends_with_saver(&PREVIEW));
    }

    #[test]
    fn a_view_made_ahead_of_time_waits_for_a_saver_to_start() {
        let away = HostState { idle: MINUTE / 2, ..at_desk(15) };
        assert_eq!(away.action_for(&SCREEN), Wait);
        assert_eq!(HostState { has_started: true, ..away }.action_for(&SCREEN), Play);
        assert_eq!(HostState { is_covered: true, ..away }.action_for(&SCREEN), Play);
    }

    #[test]
    fn a_saver_plays_though_its_start_went_unheard() {
        assert_eq!(HostState { idle: MINUTE * 6, ..at_desk(15) }.action_for(&SCREEN), Play);
        assert_eq!(at_desk(15).action_for(&ViewState { age: Duration::ZERO, ..SCREEN }), Play);
    }

    #[test]
    fn a_saver_rests_while_the_user_works_though_its_end_went_unheard() {
        assert_eq!(HostState { has_started: true, ..at_desk(15) }.action_for(&SCREEN), Wait);
    }

    #[test]
    fn a_superseded_view_plays_rarely_and_one_without_a_size_waits() {
        let locked = HostState { is_covered: true, ..at_desk(26) };
        assert_eq!(locked.action_for(&ViewState { is_superseded: true, ..SCREEN }), PlayRarely);
        assert_eq!(locked.action_for(&ViewState { size: [0.0, 0.0], ..SCREEN }), Wait);
    }

    #[test]
    fn a_preview_plays_only_while_system_settings_is_open() {
        let open = |version| HostState { settings_are_open: true, ..at_desk(version) };
        assert_eq!([open(15).action_for(&PREVIEW), open(26).action_for(&SCREEN)], [Play, Play]);
        assert_eq!([15, 26].map(|host| at_desk(host).action_for(&PREVIEW)), [Wait, EndProcess]);
    }

    #[test]
    fn a_forgotten_preview_does_not_end_a_saver_that_is_on_show() {
        assert_eq!(HostState { idle: MINUTE, ..at_desk(26) }.action_for(&PREVIEW), Wait);
        assert_eq!(HostState { is_covered: true, ..at_desk(26) }.action_for(&PREVIEW), Wait);
    }
}
