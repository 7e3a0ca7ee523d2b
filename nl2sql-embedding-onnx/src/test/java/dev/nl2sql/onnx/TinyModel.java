package dev.nl2sql.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real ONNX model that gives each token its own axis, so a mean-pooled text counts its words. */
final class TinyModel {
  static final int START = 1;
  static final int RED = 2;
  static final int GREEN = 3;
  static final int TEA = 4;
  static final int DIMENSIONS = 6;

  static final String TOKENIZER =
      """
      {"pre_tokenizer": {"type": "Whitespace"},
       "post_processor": {"type": "TemplateProcessing", "pair": [],
         "single": [{"SpecialToken": {"id": "[CLS]", "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}}],
         "special_tokens": {"[CLS]": {"id": "[CLS]", "ids": [1], "tokens": ["[CLS]"]}}},
       "model": {"type": "WordLevel", "unk_token": "[UNK]",
         "vocab": {"[PAD]": 0, "[CLS]": 1, "red": 2, "green": 3, "茶": 4, "[UNK]": 5}}}
      """;

  private static final int FLOAT = 1;
  private static final int INT64 = 7;

  private TinyModel() {}

  static void writeTo(Path folder) throws IOException {
    Files.writeString(folder.resolve("tokenizer.json"), TOKENIZER);
    Files.write(folder.resolve("model.onnx"), graph("input_ids"));
  }

  /** The field numbers are those of onnx.proto. */
  static byte[] graph(String input) {
    ByteBuffer identity =
        ByteBuffer.allocate(DIMENSIONS * DIMENSIONS * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < DIMENSIONS; i++) {
      identity.putFloat((i * DIMENSIONS + i) * Float.BYTES, 1);
    }
    Proto table = new Proto().number(1, DIMENSIONS).number(1, DIMENSIONS).number(2, FLOAT);
    Proto graph =
        new Proto()
            .child(
                1, new Proto().text(1, "table").text(1, input).text(2, "states").text(4, "Gather"))
            .text(2, "tiny")
            .child(5, table.text(8, "table").bytes(9, identity.array()))
            .child(11, tensor(input, INT64))
            .child(11, tensor("attention_mask", INT64))
            .child(12, tensor("states", FLOAT));
    return new Proto()
        .number(1, 8)
        .child(7, graph)
        .child(8, new Proto().number(2, 17))
        .out
        .toByteArray();
  }

  private static Proto tensor(String name, int type) {
    return new Proto().text(1, name).child(2, new Proto().child(1, new Proto().number(1, type)));
  }

  private static final class Proto {
    final ByteArrayOutputStream out = new ByteArrayOutputStream();

    Proto number(int field, int value) {
      return varint(field << 3).varint(value);
    }

    Proto text(int field, String value) {
      return bytes(field, value.getBytes(UTF_8));
    }

    Proto child(int field, Proto value) {
      return bytes(field, value.out.toByteArray());
    }

    Proto bytes(int field, byte[] value) {
      varint((field << 3) | 2).varint(value.length).out.writeBytes(value);
      return this;
    }

    private Proto varint(int value) {
      out.write(value < 128 ? value : (value & 127) | 128);
      return value < 128 ? this : varint(value >> 7);
    }
  }
}
