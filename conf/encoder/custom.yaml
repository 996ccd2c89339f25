# Any BERT, RoBERTa or MPNet model: encoder=OWNER/NAME on Hugging Face, or encoder=./FOLDER
_target_: wsdbench.resources.encoder.load_encoder
model: ???
revision: null
layers: []  # counted from 1, or back from -1; none means the middle one and the last
quantize: true  # eight-bit products on the CPU; false is exact, and uses a GPU if there is one
