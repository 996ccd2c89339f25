# all-mpnet-base-v2, the default
_target_: wsdbench.encoders.loading.load_encoder
about:
  terms: ["${...model}"]
model: sentence-transformers/all-mpnet-base-v2
revision: e8c3b32edf5434bc2275fc9bab85f82640a19130
layers: [6, 12]
quantize: true
backend: auto
