//! HIP's own `printf`. A message comes in pieces of up to seven words. It holds a word that
//! chooses the stream, the format, and the arguments; a string is sent whole, padded to a word.

use std::collections::HashMap;
use std::ffi::{c_char, c_int, c_void};

use super::Payload;

unsafe extern "C" {
    static stdout: *mut c_void;
    static stderr: *mut c_void;
    fn fprintf(stream: *mut c_void, format: *const c_char, ...) -> c_int;
    fn fflush(stream: *mut c_void) -> c_int;
}

/// A piece's first word has these flags, its length from bit 5, and its message's number from bit 8.
const BEGINS: u64 = 1;
const ENDS: u64 = 2;

const CONVERSIONS: &[u8] = b"diouxXfFeEgGaAcspn%";

#[derive(Default)]
pub struct Printer {
    unfinished: HashMap<u64, Vec<u8>>,
    messages: u64,
}

impl Printer {
    pub fn receive(&mut self, [descriptor, words @ ..]: &mut Payload) {
        if *descriptor & BEGINS != 0 {
            self.messages += 1;
            *descriptor = *descriptor & 0xff & !BEGINS | self.messages << 8;
        }
        let (number, length) = (*descriptor >> 8, *descriptor as usize >> 5 & 7);
        let message = self.unfinished.entry(number).or_default();
        message.extend(words[..length].iter().flat_map(|word| word.to_le_bytes()));
        if *descriptor & ENDS != 0 {
            *descriptor = print(Message(message)) as u64;
            self.unfinished.remove(&number);
        }
    }
}

/// What remains to be read of a message.
struct Message<'a>(&'a [u8]);

impl<'a> Message<'a> {
    fn word(&mut self) -> Option<u64> {
        Some(u64::from_le_bytes(self.0.split_off(..8)?.try_into().ok()?))
    }

    /// A zero byte follows what it gives.
    fn text(&mut self) -> Option<&'a [u8]> {
        let length = self.0.iter().position(|&byte| byte == 0)?;
        Some(&self.0.split_off(..(length + 1).next_multiple_of(8))?[..length])
    }
}

/// Prints through the C library, to share its buffer with the host. Gives the number of bytes.
fn print(mut message: Message) -> c_int {
    let is_error = message.word().unwrap_or(0) & 1 == 1;
    let stream = unsafe { if is_error { stderr } else { stdout } };
    let (mut format, mut total) = (message.text().unwrap_or_default(), 0);
    while let Some(count) = print_piece(stream, &mut format, &mut message) {
        total += count;
    }
    unsafe { fflush(stream) };
    total
}

/// Prints the format up to the end of its first conversion. `None` if nothing can be printed.
fn print_piece(stream: *mut c_void, format: &mut &[u8], message: &mut Message) -> Option<c_int> {
    let plain_length = format.iter().take_while(|&&byte| byte != b'%').count();
    if plain_length > 0 {
        let plain = format.split_off(..plain_length)?;
        return Some(unsafe {
            fprintf(stream, c"%.*s".as_ptr(), plain.len() as c_int, plain.as_ptr())
        });
    }
    let end = 1 + format.get(1..)?.iter().position(|byte| CONVERSIONS.contains(byte))?;
    let (conversion, mut specifier) = (format[end], Vec::new());
    for &byte in format.split_off(..=end)? {
        match byte {
            b'*' => match message.word()? as i32 {
                // A negative precision is none at all.
                ..0 if specifier.ends_with(b".") => drop(specifier.pop()),
                number => specifier.extend(number.to_string().bytes()),
            },
            // The device has no `long double`, no wide strings and no numbered arguments.
            b'L' | b'$' => {}
            b'l' if conversion == b's' => {}
            _ => specifier.push(byte),
        }
    }
    specifier.push(0);
    let specifier = specifier.as_ptr().cast();
    Some(unsafe {
        match conversion.to_ascii_lowercase() {
            b'%' => fprintf(stream, c"%%".as_ptr()),
            b'n' => message.word().map(|_| 0)?,
            b's' => fprintf(stream, specifier, message.text()?.as_ptr()),
            b'a' | b'e' | b'f' | b'g' => {
                fprintf(stream, specifier, f64::from_bits(message.word()?))
            }
            _ => fprintf(stream, specifier, message.word()?),
        }
    })
}
