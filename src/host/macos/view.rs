//! The `ScreenSaverView` that the host makes for each display and for the preview.
//!
//! It keeps a timer of its own, set for when the show next changes, since the host's timer has a
//! fixed rate and sometimes never starts.

#![allow(unsafe_code)]

use super::canvas;
use super::host_state::{self, POLL_INTERVAL};
use super::player::Player;
use super::sandbox::{catching_panics, warn};
use super::view_action::{ViewAction, ViewState};
use objc2::rc::{Allocated, Retained};
use objc2::runtime::{AnyClass, AnyObject};
use objc2::{ClassType, DefinedClass, MainThreadOnly, define_class, msg_send, sel};
use objc2_app_kit::{NSWorkspace, NSWorkspaceWillSleepNotification};
use objc2_foundation::{
    NSDistributedNotificationCenter, NSNotificationSuspensionBehavior, NSRect, NSRunLoop,
    NSRunLoopCommonModes, NSSize, NSString, NSTimer,
};
use objc2_quartz_core::kCAContentsFormatRGBA8Uint;
use objc2_screen_saver::ScreenSaverView;
use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

/// The host's own timer is not needed, so it may as well be slow.
const HOST_INTERVAL: Duration = Duration::from_secs(60);
const REST_AFTER_FAILURE: Duration = Duration::from_secs(5);

/// The host looks the class up by name as soon as the library is loaded.
#[used]
#[unsafe(link_section = "__DATA,__mod_init_func,mod_init_funcs")]
static ON_LOAD: extern "C" fn() = register_class;

extern "C" fn register_class() {
    // An older copy of the bundle may be loaded still, and a name can be registered only once.
    if AnyClass::get(c"LifescreenView").is_none() {
        catching_panics(View::class);
    }
}

#[derive(Default)]
struct State {
    /// None while the view is stopped.
    started: Cell<Option<Instant>>,
    timer: Cell<Option<Retained<NSTimer>>>,
    player: RefCell<Option<Player>>,
}

define_class!(
    // SAFETY: ScreenSaverView is meant to be subclassed; each method has the signature of the one
    // that it overrides, or of a timer's or a notification's target.
    #[unsafe(super(ScreenSaverView))]
    #[thread_kind = MainThreadOnly]
    #[name = "LifescreenView"]
    #[ivars = State]
    struct View;

    impl View {
        #[unsafe(method_id(initWithFrame:isPreview:))]
        fn init(this: Allocated<Self>, frame: NSRect, is_preview: bool) -> Option<Retained<Self>> {
            let this = this.set_ivars(State::default());
            // SAFETY: this is the superclass's designated initialiser, with its own arguments.
            let view: Option<Retained<Self>> =
                unsafe { msg_send![super(this), initWithFrame: frame, isPreview: is_preview] };
            if let Some(view) = &view {
                catching_panics(|| view.set_up());
            }
            view
        }

        #[unsafe(method(startAnimation))]
        fn start_animation(&self) {
            // SAFETY: the superclass has this method, and asks to be called.
            let () = unsafe { msg_send![super(self), startAnimation] };
            catching_panics(|| self.start());
        }

        #[unsafe(method(stopAnimation))]
        fn stop_animation(&self) {
            // SAFETY: the superclass has this method, and asks to be called.
            let () = unsafe { msg_send![super(self), stopAnimation] };
            catching_panics(|| self.stop());
        }

        /// Some hosts send neither `startAnimation` nor `stopAnimation`.
        #[unsafe(method(viewDidMoveToWindow))]
        fn moved_to_window(&self) {
            // SAFETY: every NSView has this method.
            let () = unsafe { msg_send![super(self), viewDidMoveToWindow] };
            catching_panics(|| if self.window().is_some() { self.start() } else { self.stop() });
        }

        #[unsafe(method(setFrameSize:))]
        fn set_frame_size(&self, size: NSSize) {
            // SAFETY: every NSView has this method.
            let () = unsafe { msg_send![super(self), setFrameSize: size] };
            catching_panics(|| self.wake_in(Duration::ZERO));
        }

        #[unsafe(method(isOpaque))]
        fn is_opaque(&self) -> bool {
            true
        }

        /// Where AppKit may choose the layer's format, it has all of the view drawn every time.
        #[unsafe(method(viewWillDraw))]
        fn will_draw(&self) {
            // SAFETY: the format is a constant of the framework.
            let format = unsafe { kCAContentsFormatRGBA8Uint };
            catching_panics(|| {
                if let Some(layer) = self.layer()
                    && &*layer.contentsFormat() != format
                {
                    layer.setContentsFormat(format);
                }
            });
            // SAFETY: every NSView has this method.
            unsafe { msg_send![super(self), viewWillDraw] }
        }

        #[unsafe(method(drawRect:))]
        fn draw_rect(&self, _: NSRect) {
            catching_panics(|| {
                let player = self.ivars().player.borrow();
                canvas::draw(self, player.as_ref().map(Player::image));
            });
        }

        #[unsafe(method(lifescreenWake:))]
        fn wake(&self, _: &AnyObject) {
            let rest = catching_panics(|| self.play()).unwrap_or_else(|| {
                catching_panics(|| self.ivars().player.take());
                REST_AFTER_FAILURE
            });
            catching_panics(|| self.wake_in(rest));
        }

        #[unsafe(method(lifescreenSaverDidStart:))]
        fn saver_did_start(&self, _: &AnyObject) {
            catching_panics(|| {
                host_state::set_started(true);
                // This view may be the one on show, however long ago it was made.
                self.ivars().started.update(|started| started.map(|_| Instant::now()));
                self.wake_in(Duration::ZERO);
            });
        }

        #[unsafe(method(lifescreenSaverWillStop:))]
        fn saver_will_stop(&self, _: &AnyObject) {
            catching_panics(|| {
                host_state::set_started(false);
                if host_state::now().ends_with_saver(&self.state()) {
                    std::process::exit(0);
                }
            });
        }
    }
);

impl View {
    fn set_up(&self) {
        let announcements = [
            ("com.apple.screensaver.didstart", sel!(lifescreenSaverDidStart:)),
            ("com.apple.screensaver.willstop", sel!(lifescreenSaverWillStop:)),
        ];
        // SAFETY: each selector is a method of this class that takes a notification. The centres
        // hold their observers weakly, and the name is a constant of the framework.
        unsafe {
            self.setAnimationTimeInterval(HOST_INTERVAL.as_secs_f64());
            for (name, method) in announcements {
                // By default they would be held back while the host is not the active app.
                NSDistributedNotificationCenter::defaultCenter()
                    .addObserver_selector_name_object_suspensionBehavior(
                        self,
                        method,
                        Some(&NSString::from_str(name)),
                        None,
                        NSNotificationSuspensionBehavior::DeliverImmediately,
                    );
            }
            NSWorkspace::sharedWorkspace().notificationCenter().addObserver_selector_name_object(
                self,
                sel!(lifescreenSaverWillStop:),
                Some(NSWorkspaceWillSleepNotification),
                None,
            );
        }
    }

    fn start(&self) {
        self.ivars().started.set(Some(Instant::now()));
        self.wake_in(Duration::ZERO);
    }

    fn stop(&self) {
        self.ivars().started.set(None);
        self.ivars().player.take();
        self.replace_timer(None);
        self.setNeedsDisplay(true);
    }

    fn replace_timer(&self, timer: Option<Retained<NSTimer>>) {
        if let Some(old) = self.ivars().timer.replace(timer) {
            old.invalidate();
        }
    }

    /// Does nothing while the view is stopped.
    fn wake_in(&self, rest: Duration) {
        if self.ivars().started.get().is_none() {
            return;
        }
        // SAFETY: the selector is a method of this class that takes a timer, the timer keeps its
        // target alive, and this is the main thread, whose run loop it joins.
        let timer = unsafe {
            let timer = NSTimer::timerWithTimeInterval_target_selector_userInfo_repeats(
                rest.as_secs_f64(),
                self,
                sel!(lifescreenWake:),
                None,
                false,
            );
            NSRunLoop::mainRunLoop().addTimer_forMode(&timer, NSRunLoopCommonModes);
            timer
        };
        self.replace_timer(Some(timer));
    }

    fn state(&self) -> ViewState {
        let size = self.bounds().size;
        let state = self.ivars();
        ViewState {
            size: [size.width, size.height],
            age: state.started.get().map(|started| started.elapsed()).unwrap_or_default(),
            is_superseded: state.player.borrow().as_ref().is_some_and(Player::is_superseded),
        }
    }

    /// Does what is due, and returns how long to rest.
    fn play(&self) -> Duration {
        let shortest_rest = match host_state::now().action_for(&self.state()) {
            ViewAction::Play => Duration::ZERO,
            ViewAction::PlayRarely => POLL_INTERVAL,
            ViewAction::Wait => return POLL_INTERVAL,
            ViewAction::EndProcess => std::process::exit(0),
        };
        let size = canvas::size_of(self);
        let mut player = self.ivars().player.borrow_mut();
        if player.is_none() {
            *player = Player::new(size).inspect_err(warn).ok();
        }
        let Some(player) = player.as_mut() else { return REST_AFTER_FAILURE };
        let Ok(rest) = player.advance(size) else { return REST_AFTER_FAILURE };
        canvas::invalidate(self, player.image(), player.damage());
        rest.clamp(shortest_rest, POLL_INTERVAL)
    }
}
