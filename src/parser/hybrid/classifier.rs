//! A linear classifier, for tags and for grammatical functions.

use serde::{Deserialize, Serialize};

use super::feature::FeatureKey;
use super::table::{Bucket, Table};
use super::weights::add_row;

const CLASSES: usize = 64;

/// A score for each tag, or for each grammatical function.
pub type Scores = [f32; CLASSES];

/// Gives each feature that survived training a weight for each class. Most features have few weights, and list each
/// after its class. The others have a full row, which is added at one go.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Classifier(Table);

impl Classifier {
    /// The weight that the integer 1 stands for.
    const STEP: f32 = 1.0 / 24.0;
    const MOST_LISTED: usize = 9;

    pub fn new(rows: impl IntoIterator<Item = (u32, Scores)>) -> Classifier {
        Classifier(Table::new(rows.into_iter().map(|(feature, row)| {
            let row = row.map(|weight| ((weight / Self::STEP).round() as i8).cast_unsigned());
            let listed: Vec<[u8; 2]> = (0..).zip(row).filter(|&(_, weight)| weight != 0).map(Into::into).collect();
            (feature, if listed.len() <= Self::MOST_LISTED { listed.concat() } else { row.to_vec() })
        })))
    }

    pub fn scores<const N: usize>(&self, features: &[FeatureKey; N]) -> Scores {
        // All buckets are fetched before any is searched, so that the waits for memory overlap.
        let mut buckets = [Bucket::default(); N];
        buckets.iter_mut().zip(features).for_each(|(bucket, &feature)| *bucket = self.0.bucket(feature));
        buckets.iter().for_each(|bucket| bucket.prefetch());
        let (mut of_rows, mut of_lists) = ([0; CLASSES], [0i16; CLASSES]);
        for weights in buckets.iter().map(|bucket| bucket.value()) {
            if let Some(row) = weights.first_chunk() {
                add_row(&mut of_rows, row);
                continue;
            }
            for &[class, weight] in weights.as_chunks().0 {
                let sum = &mut of_lists[usize::from(class) % CLASSES];
                *sum = sum.wrapping_add(weight.cast_signed().into());
            }
        }
        let mut scores = [0.0; CLASSES];
        for (class, score) in scores.iter_mut().enumerate() {
            *score = f32::from(of_rows[class].wrapping_add(of_lists[class])) * Self::STEP;
        }
        scores
    }
}
