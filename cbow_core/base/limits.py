"""The stated limits of a lesson. docs/lesson-file.md lists them."""

TEXT_CHARACTERS = 20_000
VOCABULARY = 500
DIMENSION = 100
WINDOW = 20
WEIGHT = 1_000_000
LEARNING_RATE = 1_000_000
NEGATIVE = 50
EXAMPLES = 20_000
CONTEXT_WORDS = 100
CHOSEN_NEGATIVES = 2_000
# The words along either side of a table of counts, and the smallest and largest count above 0.
COUNTED_WORDS = 120
LEAST_COUNT = 0.000001
COUNT = 1_000_000_000_000
# The words of a sentence that goes through attention.
ATTENDED_WORDS = 50
SEED = 2**53 - 1
FILE_BYTES = 10_000_000
# A lesson or answers file. Saving adds the weights and spaces, so there is room above the other files' limit.
JSON_BYTES = 20_000_000
DECIMALS = 10
