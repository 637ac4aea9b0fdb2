import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Times a visitor that counts opcodes over the classes of a jar, as bench/jvm-visit.ts times ours. */
final class VisitTimer {
  /** The first round is the cold figure and the best of the rest is the warm one. */
  private static final int ROUNDS = 20;

  static void run(String jar, BiConsumer<byte[], int[]> visit) throws IOException {
    List<byte[]> classes = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".class")) classes.add(zip.getInputStream(entry).readAllBytes());
      }
    }
    int[] counts = new int[256];
    double[] times = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      Arrays.fill(counts, 0);
      long start = System.nanoTime();
      for (byte[] bytes : classes) visit.accept(bytes, counts);
      times[round] = (System.nanoTime() - start) / 1e6;
    }
    double warm = Arrays.stream(times).skip(1).min().orElseThrow();
    int instructions = Arrays.stream(counts).sum();
    System.out.println("{\"coldMs\":" + times[0] + ",\"warmMs\":" + warm + ",\"instructions\":" + instructions + "}");
  }
}
