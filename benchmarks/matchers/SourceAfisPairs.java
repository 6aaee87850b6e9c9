import com.machinezoo.sourceafis.FingerprintImage;
import com.machinezoo.sourceafis.FingerprintImageOptions;
import com.machinezoo.sourceafis.FingerprintMatcher;
import com.machinezoo.sourceafis.FingerprintTemplate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Scores the pairs of a CSV file, whose names hold no comma, among the prints of a folder. */
class SourceAfisPairs {
  static final Map<Path, FingerprintTemplate> templates = new HashMap<>();

  static FingerprintTemplate template(Path print) throws IOException {
    if (!templates.containsKey(print)) {
      var image = new FingerprintImage(Files.readAllBytes(print), new FingerprintImageOptions().dpi(500));
      templates.put(print, new FingerprintTemplate(image));
    }
    return templates.get(print);
  }

  public static void main(String[] arguments) throws IOException {
    Path prints = Path.of(arguments[0]);
    List<String> lines = Files.readAllLines(Path.of(arguments[1]));
    System.out.println("probe,reference,score");
    String probe = null;
    FingerprintMatcher matcher = null;
    for (String line : lines.subList(1, lines.size())) {
      String[] names = line.split(",");
      if (!names[0].equals(probe)) matcher = new FingerprintMatcher(template(prints.resolve(names[0])));
      probe = names[0];
      System.out.println(probe + "," + names[1] + "," + matcher.match(template(prints.resolve(names[1]))));
    }
  }
}
