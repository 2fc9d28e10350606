import java.nio.file.*;
import java.util.*;
import java.util.regex.*;

/** A right answer to the codebreaking exercise, which speaks the line protocol. */
public class Codebreaking {
    static final Pattern MOVE = Pattern.compile("\\[\"(\\w+)\", (?:\"([GY-]+)\"|(\\[\\d, \\d\\]))\\]");

    public static void main(String[] arguments) throws Exception {
        Scanner questions = new Scanner(System.in);
        while (questions.hasNextLine()) {
            String[] fields = questions.nextLine().split("\t");
            String game = fields[0].split("_")[0];
            if (fields[0].endsWith("_score")) {
                System.out.println(score(game, fields[1], fields[2]));
            } else {
                System.out.println(advise(game, fields[1], Integer.parseInt(fields[2])));
            }
        }
    }

    static String score(String game, String guess, String secret) {
        StringBuilder tiles = new StringBuilder();
        int[] unmatched = new int[128];
        int exact = 0;
        int shared = 0;
        for (char symbol : secret.toCharArray()) {
            unmatched[symbol]++;
        }
        for (int i = 0; i < guess.length(); i++) {
            char symbol = guess.charAt(i);
            tiles.append(symbol == secret.charAt(i) ? 'G' : secret.indexOf(symbol) >= 0 ? 'Y' : '-');
            exact += symbol == secret.charAt(i) ? 1 : 0;
            shared += unmatched[symbol]-- > 0 ? 1 : 0;
        }
        return game.equals("wordle") ? tiles.toString() : "[" + exact + ", " + (shared - exact) + "]";
    }

    static String advise(String game, String previous, int length) throws Exception {
        List<String> left = secrets(game, length);
        for (Matcher move = MOVE.matcher(previous); move.find(); ) {
            String guess = move.group(1);
            String clue = move.group(game.equals("wordle") ? 2 : 3);
            left.removeIf(secret -> !score(game, guess, secret).equals(clue));
        }
        return left.isEmpty() ? "none" : (left.size() == 1 ? "solution " : "guess ") + left.get(0);
    }

    static List<String> secrets(String game, int length) throws Exception {
        List<String> codes = new ArrayList<>();
        if (game.equals("wordle")) {
            codes.addAll(Files.readAllLines(Path.of("words.txt")));
            codes.removeIf(word -> word.length() != length);
            return codes;
        }
        int count = (int) Math.pow(10, length);
        for (int number = 0; number < count; number++) {
            String code = Integer.toString(count + number).substring(1);
            if (game.equals("bulls") ? code.chars().distinct().count() == length : !code.contains("0")) {
                codes.add(code);
            }
        }
        return codes;
    }
}
