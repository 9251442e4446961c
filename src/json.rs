//! JSON for the two large outputs, records and lenses. Most of their strings are names of fields and variants, which
//! every library scans for what to escape each time. Here they are copied, and all else is left to `sonic-rs`.

use serde::ser::{Error as _, Impossible, SerializeMap, SerializeSeq, SerializeStruct, SerializeTuple};
use serde::{Serialize, Serializer};
use sonic_rs::{Error, Result};

/// The most bytes in the name of a field.
const LONGEST_NAME: usize = 21;

/// The digits of each number, and in the last byte how many of the four bytes are none.
static SHORT_NUMBERS: [[u8; 4]; 1000] = {
    let (mut numbers, mut value) = ([[0; 4]; 1000], 0usize);
    while value < numbers.len() {
        let zeros = (value < 10) as u32 + (value < 100) as u32;
        let digits = u32::from_le_bytes([(value / 100) as u8, (value / 10 % 10) as u8, (value % 10) as u8, 0]);
        numbers[value] = ((digits | 0x30_3030) >> (8 * zeros) | (zeros + 1) << 24).to_le_bytes();
        value += 1;
    }
    numbers
};

/// An enum in `value` must be untagged, or have no data.
#[inline]
pub fn write<T: Serialize + ?Sized>(out: &mut Vec<u8>, value: &T) -> Result<()> {
    value.serialize(Writer(out))
}

struct Writer<'a>(&'a mut Vec<u8>);

/// An array or an object. Each item is followed by a comma, and the closing bracket takes the place of the last one.
struct Items<'a>(&'a mut Vec<u8>);

impl<'a> Items<'a> {
    #[inline]
    fn open(Writer(out): Writer<'a>, bracket: u8) -> Result<Self> {
        out.push(bracket);
        Ok(Self(out))
    }

    #[inline]
    fn add<T: Serialize + ?Sized>(&mut self, item: &T, after: u8) -> Result<()> {
        write(self.0, item).map(|()| self.0.push(after))
    }

    #[inline]
    fn close(self, bracket: u8) -> Result<()> {
        self.0.pop_if(|last| *last == b',');
        self.0.push(bracket);
        Ok(())
    }
}

macro_rules! leaves {
    ($($method:ident($type:ty),)*) => {$(
        fn $method(self, value: $type) -> Result<()> {
            sonic_rs::to_writer(self.0, &value)
        }
    )*};
}

macro_rules! refused {
    ($($method:ident($($type:ty),*),)*) => {$(
        fn $method(self, $(_: $type),*) -> Result<Impossible<(), Error>> {
            Err(Error::custom(stringify!($method)))
        }
    )*};
}

impl<'a> Serializer for Writer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Items<'a>;
    type SerializeTuple = Items<'a>;
    type SerializeMap = Items<'a>;
    type SerializeStruct = Items<'a>;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    leaves! {
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64), serialize_f32(f32),
        serialize_u8(u8), serialize_u16(u16), serialize_u64(u64), serialize_f64(f64),
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]),
    }

    refused! {
        serialize_tuple_struct(&'static str, usize),
        serialize_tuple_variant(&'static str, u32, &'static str, usize),
        serialize_struct_variant(&'static str, u32, &'static str, usize),
    }

    /// Offsets, lines and columns are short, and their length is too random for the processor to guess.
    #[inline]
    fn serialize_u32(self, value: u32) -> Result<()> {
        let Some(digits) = SHORT_NUMBERS.get(value as usize) else { return self.serialize_u64(value.into()) };
        self.0.extend_from_slice(digits);
        self.0.truncate(self.0.len() - usize::from(digits[3]));
        Ok(())
    }

    fn serialize_unit(self) -> Result<()> {
        self.0.extend_from_slice(b"null");
        Ok(())
    }

    fn serialize_none(self) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> Result<()> {
        [b"\"", name.as_bytes(), b"\""].into_iter().for_each(|part| self.0.extend_from_slice(part));
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: &'static str, _: u32, name: &'static str, _: &T) -> Result<()> {
        Err(Error::custom(name))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'a>> {
        Items::open(self, b'[')
    }

    fn serialize_tuple(self, _: usize) -> Result<Items<'a>> {
        Items::open(self, b'[')
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Items<'a>> {
        Items::open(self, b'{')
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Items<'a>> {
        Items::open(self, b'{')
    }
}

macro_rules! arrays {
    ($($kind:ident),*) => {$(
        impl $kind for Items<'_> {
            type Ok = ();
            type Error = Error;

            fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
                self.add(item, b',')
            }

            fn end(self) -> Result<()> {
                self.close(b']')
            }
        }
    )*};
}

arrays!(SerializeSeq, SerializeTuple);

impl SerializeMap for Items<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.add(key, b':')
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.add(value, b',')
    }

    fn end(self) -> Result<()> {
        self.close(b'}')
    }
}

impl SerializeStruct for Items<'_> {
    type Ok = ();
    type Error = Error;

    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
        // The compiler makes one constant of this.
        let mut key = [b'"'; LONGEST_NAME + 3];
        key[1..=name.len()].copy_from_slice(name.as_bytes());
        key[name.len() + 2] = b':';
        self.0.extend_from_slice(&key[..name.len() + 3]);
        self.add(value, b',')
    }

    fn end(self) -> Result<()> {
        self.close(b'}')
    }
}

#[cfg(test)]
mod tests {
    use crate::extract::Record;
    use crate::parser::Parser;
    use crate::project::Snapshot;
    use crate::text::Language;

    #[test]
    fn numbers_have_all_their_digits() {
        let (numbers, mut written) = (Vec::from_iter(0..10_100u32), Vec::new());
        super::write(&mut written, &numbers).unwrap();
        assert_eq!(written, serde_json::to_vec(&numbers).unwrap());
    }

    #[test]
    fn it_writes_what_serde_json_does() {
        let pack = Snapshot::bundled(Language::English);
        for text in ["", "\"Sharp\"\tleft knee pain\\ for more than 2.5 hours,\u{1} no fever, BP 150/90,"] {
            let analysis = Parser::new(pack.model()).analyze(text);
            let (record, mut written) = (Record::new(pack.model(), "a,", text, &analysis), Vec::new());
            super::write(&mut written, &record).unwrap();
            assert_eq!(String::from_utf8(written).unwrap(), serde_json::to_string(&record).unwrap());
        }
    }
}
