# The decay suits the full MS MARCO, on which this has not been run. A smaller set ends sooner.
model: reader-copy
width: 128
max_tokens: 64
passage_tokens: 128
input_words: 30000
batch_size: 64
learning_rate: 0.002
warmup_steps: 50
decay_steps: 100000
epochs: 8
eval_every: 2000
save_every: 1000
min_count: 5
reader-copy:
  word_width: 100
  selector_width: 64
  bidirectional: true
  output_words: 1000
  unanswerable: 0.0
  warm_start_steps: 50
  beam: 12
  length_penalty: 0.5
  passages_read: 10
  no_answer_above: 0.9
