//! Events: points in a stream's work, with the time at which each was reached.

use std::ffi::c_int;
use std::sync::Mutex;
use std::time::Instant;

use super::error::{Error, Outcome};
use super::stream::{Stream, Ticket};
use super::thread::answer;
use super::{Handles, give};

#[derive(Default)]
struct Event {
    ticket: Mutex<Option<Ticket>>,
    time: Mutex<Option<Instant>>,
}

static EVENTS: Handles<Event> = Handles::new();

/// `None` if the event was never recorded.
fn ticket(event: *const Event) -> Outcome<Option<Ticket>> {
    Ok(*EVENTS.get(event)?.ticket.lock().unwrap())
}

fn check_reached(event: *const Event) -> Outcome {
    if ticket(event)?.is_none_or(Ticket::is_reached) { Ok(()) } else { Err(Error::NotReady) }
}

fn time(event: *const Event) -> Outcome<Instant> {
    check_reached(event)?;
    EVENTS.get(event)?.time.lock().unwrap().ok_or(Error::InvalidHandle)
}

#[unsafe(no_mangle)]
extern "C" fn hipEventCreate(event: Option<&mut *const Event>) -> c_int {
    answer(|| give(event, EVENTS.add(Event::default())))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventCreateWithFlags(event: Option<&mut *const Event>, _flags: u32) -> c_int {
    hipEventCreate(event)
}

#[unsafe(no_mangle)]
extern "C" fn hipEventDestroy(event: *const Event) -> c_int {
    answer(|| EVENTS.remove(event).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventRecord(event: *const Event, stream: *const Stream) -> c_int {
    answer(|| {
        let (event, stream) = (EVENTS.get(event)?, Stream::find(stream)?);
        let ticket = stream.submit(|_| *event.time.lock().unwrap() = Some(Instant::now()));
        *event.ticket.lock().unwrap() = Some(ticket);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipEventQuery(event: *const Event) -> c_int {
    answer(|| check_reached(event))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventSynchronize(event: *const Event) -> c_int {
    answer(|| ticket(event).map(|ticket| ticket.into_iter().for_each(Ticket::wait)))
}

#[unsafe(no_mangle)]
extern "C" fn hipEventElapsedTime(
    milliseconds: Option<&mut f32>,
    start: *const Event,
    end: *const Event,
) -> c_int {
    answer(|| {
        let (start, end) = (time(start)?, time(end)?);
        give(milliseconds, 1000.0 * ((end - start).as_secs_f32() - (start - end).as_secs_f32()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamWaitEvent(stream: *const Stream, event: *const Event, _flags: u32) -> c_int {
    answer(|| {
        let ticket = ticket(event)?;
        Stream::find(stream)?.submit(move |_| ticket.into_iter().for_each(Ticket::wait));
        Ok(())
    })
}
