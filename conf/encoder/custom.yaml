# Any encoder: encoder=OWNER/NAME on Hugging Face, or encoder=./FOLDER
_target_: wsdbench.encoders.loading.load_encoder
about:
  terms: ["${...model}"]
model: ???
revision: null
layers: []  # counted from 1, or back from -1; none means the middle one and the last
quantize: true  # eight-bit products, on ONNX; false is exact
backend: auto  # onnx, or torch for any architecture; auto is onnx where that can run it
