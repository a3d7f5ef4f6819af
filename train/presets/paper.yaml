# The published sizes (Fu and Feng, 2018). The paper names no dropout, and Adam's defaults.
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
