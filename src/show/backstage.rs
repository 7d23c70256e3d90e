//! Where scenes are prepared: on a thread of their own, or at once when time is not real.
//!
//! That thread may be held up for good by a file that never answers. So a second one, which reads
//! no file and starts only when it is needed, prepares stand-ins.

use super::history::Record;
use super::producer::Producer;
use super::scene::{Order, Scene};
use crate::settings::{Settings, World};
use std::cell::{LazyCell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Weak};
use std::time::Duration;

/// The quiet after which the rest of the library is read.
const SETTLING_TIME: Duration = Duration::from_millis(300);
/// The effort of reading files for one scene, in bytes: about a tenth of a second.
const READING_A_SCENE: u64 = 4 << 20;

#[derive(Clone)]
pub enum Backstage {
    Inline(Rc<RefCell<Producer>>),
    Threaded(Rc<Threads>),
}

type Starter = Box<dyn FnOnce() -> Sender<Request>>;

pub struct Threads {
    wanted: Sender<Request>,
    stand_ins: LazyCell<Sender<Request>, Starter>,
    /// Whether the settings ask for something that a built-in pattern is not.
    is_particular: bool,
}

enum Request {
    /// The weak reference dies when the order is cancelled.
    Prepare(Order, Sender<Scene>, Weak<()>),
    Remember(Record),
}

/// A scene that was ordered. Dropping this cancels the order.
pub struct Delivery {
    receiver: Receiver<Scene>,
    arrived: Option<Scene>,
    is_lost: bool,
    _interest: Arc<()>,
}

impl Delivery {
    pub fn has_arrived(&mut self) -> bool {
        if self.arrived.is_none() {
            let answer = self.receiver.try_recv();
            self.is_lost = matches!(answer, Err(TryRecvError::Disconnected));
            self.arrived = answer.ok();
        }
        self.arrived.is_some()
    }

    /// Whether a panic has ended its preparation.
    pub fn is_lost(&mut self) -> bool {
        !self.has_arrived() && self.is_lost
    }

    pub fn take(&mut self) -> Option<Scene> {
        self.has_arrived();
        self.arrived.take()
    }
}

fn deliver(order: Order, send: impl FnOnce(Request)) -> Delivery {
    let ((reply, receiver), interest) = (mpsc::channel(), Arc::new(()));
    send(Request::Prepare(order, reply, Arc::downgrade(&interest)));
    Delivery { receiver, arrived: None, is_lost: false, _interest: interest }
}

impl Backstage {
    pub fn inline(producer: Producer) -> Self {
        Self::Inline(Rc::new(RefCell::new(producer)))
    }

    /// `make_producer` runs on the thread, as it may read files. The threads end with the last show.
    pub fn threaded(
        settings: &Settings,
        seed: u64,
        make_producer: impl FnOnce() -> Producer + Send + 'static,
    ) -> Self {
        let is_particular = settings.pattern.is_some()
            || !settings.patterns.is_empty()
            || !settings.only.is_empty()
            || !settings.builtin
            || matches!(settings.world, World::Ecosystem | World::Species);
        let settings = settings.clone();
        let starter: Starter =
            Box::new(move || start(move || Producer::of_stand_ins(&settings, seed)));
        Self::Threaded(Rc::new(Threads {
            wanted: start(make_producer),
            stand_ins: LazyCell::new(starter),
            is_particular,
        }))
    }

    pub fn order(&self, order: Order) -> Delivery {
        deliver(order, |request| self.send(request))
    }

    /// None where no scene is ever late.
    pub fn order_stand_in(&self, order: Order) -> Option<Delivery> {
        let Self::Threaded(threads) = self else { return None };
        Some(deliver(order, |request| _ = threads.stand_ins.send(request)))
    }

    pub fn takes_time(&self) -> bool {
        matches!(self, Self::Threaded(_))
    }

    /// Whether a stand-in should give way as soon as the wanted scene is ready.
    pub fn is_particular(&self) -> bool {
        matches!(self, Self::Threaded(threads) if threads.is_particular)
    }

    pub fn remember(&self, record: Record) {
        self.send(Request::Remember(record));
    }

    fn send(&self, request: Request) {
        match self {
            Self::Inline(producer) => request.serve(&mut producer.borrow_mut()),
            Self::Threaded(threads) => _ = threads.wanted.send(request),
        }
    }
}

fn start(make_producer: impl FnOnce() -> Producer + Send + 'static) -> Sender<Request> {
    let (sender, requests) = mpsc::channel::<Request>();
    std::thread::spawn(move || {
        let mut producer = make_producer();
        producer.reading_budget = READING_A_SCENE;
        while let Some(request) = next_request(&requests, &mut producer) {
            request.serve(&mut producer);
        }
    });
    sender
}

/// Reads the rest of the library while it waits, and stops that when a request comes.
fn next_request(requests: &Receiver<Request>, producer: &mut Producer) -> Option<Request> {
    if !producer.is_library_read() {
        match requests.recv_timeout(SETTLING_TIME) {
            Err(RecvTimeoutError::Timeout) => {}
            request => return request.ok(),
        }
        let mut interruption: Result<Request, TryRecvError> = Err(TryRecvError::Empty);
        let mut is_undisturbed = |_: u64| {
            if matches!(interruption, Err(TryRecvError::Empty)) {
                interruption = requests.try_recv();
            }
            matches!(interruption, Err(TryRecvError::Empty))
        };
        _ = catch_unwind(AssertUnwindSafe(|| producer.read_library(&mut is_undisturbed)));
        if let Ok(request) = interruption {
            return Some(request);
        }
    }
    requests.recv().ok()
}

impl Request {
    /// After a panic no scene comes, and the show orders another.
    fn serve(self, producer: &mut Producer) {
        _ = catch_unwind(AssertUnwindSafe(|| match self {
            Self::Prepare(order, reply, interest) => {
                if let Some(scene) = producer.scene(order, &|| interest.strong_count() > 0) {
                    // The show may have changed its mind just now.
                    _ = reply.send(scene);
                }
            }
            Self::Remember(record) => producer.remember(record),
        }));
    }
}
