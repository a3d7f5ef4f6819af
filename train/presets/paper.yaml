# The published sizes (Fu and Feng, 2018). The paper names no dropout, and Adam's defaults.
model: hs-cumuattn
width: 256
values: entities
max_tokens: 20
dropout: 0.0
word_dropout: 0.0
spelling_dropout: 0.0
batch_size: 128
learning_rate: 0.001
epochs: 80
min_count: 10
eval_every: 400
save_every: 400
# Higgins and Nho (2017): their best run, and the last settings of their code.
reader:
  width: 300
  selector_width: 300
  decoder_layers: 2
  loss: l2
  learn_end: false
  input_words: 20000
  output_words: 20000
  min_count: 1
  question_tokens: 50
  passage_tokens: 100
  max_tokens: 30
  dropout: 0.5
  clip_norm: 40
  batch_size: 256
  accumulate: 8
  epochs: 10
