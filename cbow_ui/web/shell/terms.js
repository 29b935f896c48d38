// @ts-check
// The glossary. A term's spellings are separated by "|", and the first is its heading.

import { t } from "./language.js";

/** @returns {Record<string, [spellings: string, meaning: string]>} */
export const terms = () => ({
  word2vec: [
    t("word2vec"),
    t(
      "A method that learns a vector for each word from ordinary text. Words with similar meanings get similar vectors.",
    ),
  ],
  cbow: [
    t("CBOW|continuous bag of words"),
    t(
      "Continuous bag of words: the kind of word2vec that guesses a word from its neighbours. “Bag” means that their order is ignored. “Continuous” means that each word is a vector of real numbers.",
    ),
  ],
  embedding: [
    t("embedding|embeddings"),
    t(
      "A word's vector: a list of numbers that represents its meaning. In word2vec, it is the word's row of W_in.",
    ),
  ],
  context: [
    t("context|contexts"),
    t("The words on each side of a word. The window says how many to take from each side."),
  ],
  target: [
    t("target|target word"),
    t(
      "The word in the middle of the window. CBOW guesses the target from the context. Skip-gram guesses the context from the target.",
    ),
  ],
  oneHot: [
    t("one-hot|one-hot row"),
    t(
      "A vector that has one 1, and 0 everywhere else. The position of the 1 says which word it is. Multiplying it by W_in gives that word's row.",
    ),
  ],
  weights: [
    t("weights|weight"),
    t(
      "The numbers that the model learns, such as those in W_in and W_out. They usually start as random numbers.",
    ),
  ],
  hidden: [
    t("hidden layer|hidden layers"),
    t("The vector h, between the input words and the scores. It is made from the input words' rows of W_in."),
  ],
  softmax: [
    t("softmax"),
    t(
      "A function that turns scores into probabilities. Take exp of each score, then divide each result by the sum of them all. The probabilities add up to 1.",
    ),
  ],
  loss: [
    t("loss|losses"),
    t(
      "A number that says how wrong the guess was. A confident, correct guess has a loss near 0. The loss is higher when the correct answer has a lower probability.",
    ),
  ],
  blind: [
    t("blind guessing|guessing blindly"),
    t("Giving every answer the same probability. A useful model has a lower loss than this."),
  ],
  gradient: [
    t("gradient|gradients"),
    t(
      "How fast the loss rises when one number goes up and the others stay the same. A small step in the opposite direction lowers the loss.",
    ),
  ],
  partial: [
    "∂",
    t("The sign of a partial derivative. ∂L/∂h says how fast the loss L changes when only h changes."),
  ],
  rate: [
    t("learning rate|learning rates"),
    t(
      "The number η that sets the size of an update. With a small rate, learning is slow. With a rate that is too large, the loss can go up.",
    ),
  ],
  epoch: [
    t("epoch|epochs"),
    t("One pass through the whole text, in which the model trains on each example once."),
  ],
  cosine: [
    t("cosine|cosines"),
    t(
      "A measure of how similar two vectors are: their dot product, divided by both lengths. It is 1 for the same direction, 0 for a right angle, and −1 for opposite directions.",
    ),
  ],
  pca: [
    t("PCA|principal component"),
    t(
      "Principal component analysis: a way to draw long vectors in two or three dimensions. It keeps the directions in which they differ most. Points that look close may really be far apart.",
    ),
  ],
  negatives: [
    t("negative sampling|negatives"),
    t(
      "Scoring only the correct word and a few random words, called negatives. The model learns to say yes to the correct word, and no to the negatives.",
    ),
  ],
  ppmi: [
    t("PPMI"),
    t(
      "Positive pointwise mutual information. Divide a pair's count by the count that chance would give, and take log₂. Then replace each negative result with 0.",
    ),
  ],
  svd: [
    t("SVD"),
    t(
      "Singular value decomposition: a way to shorten each row of a table to a few numbers, and lose as little as possible.",
    ),
  ],
  attention: [
    t("attention"),
    t(
      "A way to give a word a new vector in each sentence. The new vector is a weighted average of vectors made from the sentence's words.",
    ),
  ],
  colours: [
    t("cell colours|cell colour"),
    t(
      "Positive numbers are green, and negative numbers are purple. A stronger colour is further from 0. When you point at a result, the numbers that made it turn yellow. Context words are blue, and the target is orange.",
    ),
  ],
});
