import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;

/**
 * A Mastermind player that guesses the first secret that fits all the clues so far.
 *
 * Rank it with: unriddle bench mastermind --program "java examples/java/Player.java"
 */
public class Player {
    public static void main(String[] arguments) throws Exception {
        List<String> secrets = Files.readAllLines(Path.of("secrets.txt"));
        Scanner questions = new Scanner(System.in);
        while (questions.hasNextLine()) {
            // The fields are "player", the length, and then each guess and its clue.
            String[] fields = questions.nextLine().split("\t");
            System.out.println(secrets.stream().filter(s -> fits(s, fields)).findFirst().get());
        }
    }

    static boolean fits(String secret, String[] fields) {
        for (int i = 2; i < fields.length; i += 2) {
            if (!clue(fields[i], secret).equals(fields[i + 1])) {
                return false;
            }
        }
        return true;
    }

    /** Returns the numbers of exact and misplaced pegs, as in "2,1". */
    static String clue(String guess, String secret) {
        int exact = 0;
        int shared = 0;
        StringBuilder unmatched = new StringBuilder(secret);
        for (int i = 0; i < guess.length(); i++) {
            if (guess.charAt(i) == secret.charAt(i)) {
                exact++;
            }
            int at = unmatched.indexOf(guess.substring(i, i + 1));
            if (at >= 0) {
                unmatched.deleteCharAt(at);
                shared++;
            }
        }
        return exact + "," + (shared - exact);
    }
}
