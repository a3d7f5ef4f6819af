# Answer patterns: relation, then a cue (a regular expression on the question), then patterns that echo it.
# The first cue that matches counts, and "" matches every question. Earlier patterns are drawn more often.
# {film} is the title, {answer} the answers, and any other field a second fact. [one|several] agrees with
# the number of answers, and "a" before a field becomes "an" where it must.

directed_by:
  directed by:
    - "{film} was directed by {answer}."
    - "It was directed by {answer}."
    - "{film}, released in {release_year}, was directed by {answer}."
    - "{film} is a {has_genre} film directed by {answer}."
    - "{film} was directed by {answer} and written by {written_by}."
    - "{film} was directed by {answer} and stars {starred_actors}."
    - "It is a {release_year} film directed by {answer}."
    - "That film was directed by {answer}."
  listed|credited:
    - "{answer} [is|are] credited as the [director|directors] of {film}."
    - "{film} lists {answer} as its [director|directors]."
    - "The directing credit for {film} goes to {answer}."
    - "Its credited [director is|directors are] {answer}."
  director.* was|was the director:
    - "The [director|directors] of {film} [was|were] {answer}."
    - "{answer} [was|were] the [director|directors] of {film}."
    - "Its [director was|directors were] {answer}."
    - "The [director|directors] of the {release_year} film {film} [was|were] {answer}."
    - "{film} had {answer} as its [director|directors]."
  director:
    - "The [director|directors] of {film} [is|are] {answer}."
    - "{answer} [is|are] the [director|directors] of {film}."
    - "Its [director is|directors are] {answer}."
    - "The [director|directors] of the {has_genre} film {film} [is|are] {answer}."
    - "The [director|directors] of {film}, which stars {starred_actors}, [is|are] {answer}."
    - "{film} is the work of [director|directors] {answer}."
  "":
    - "{answer} directed the {release_year} film {film}."
    - "{answer} directed {film}."
    - "{answer} directed it."
    - "{answer} directed {film} from a script by {written_by}."
    - "{answer} directed {starred_actors} in {film}."
    - "{answer} directed it in {release_year}."
    - "It was {answer} who directed {film}."

written_by:
  screenplay:
    - "The screenplay for {film} was written by {answer}."
    - "{answer} wrote the screenplay for {film}."
    - "Its screenplay is by {answer}."
    - "{film} was directed by {directed_by} from a screenplay by {answer}."
    - "{film} has a screenplay by {answer}."
  script:
    - "The script for {film} was written by {answer}."
    - "{answer} wrote the script for {film}."
    - "Its script is by {answer}."
    - "{answer} scripted the {release_year} film {film}."
    - "{answer} [is the screenwriter|are the screenwriters] behind {film}."
  written by:
    - "{film} was written by {answer}."
    - "It was written by {answer}."
    - "{film} was written by {answer} and directed by {directed_by}."
    - "{film} is a {has_genre} film written by {answer}."
    - "{film}, which stars {starred_actors}, was written by {answer}."
    - "It is a {release_year} film written by {answer}."
  author:
    - "The [author|authors] of {film} [is|are] {answer}."
    - "{answer} [is|are] the [author|authors] of {film}."
    - "Its [author is|authors are] {answer}."
  was the writer:
    - "The [writer|writers] of {film} [was|were] {answer}."
    - "{answer} [was|were] the [writer|writers] of {film}."
    - "Its [writer was|writers were] {answer}."
  writer:
    - "The [writer|writers] of {film} [is|are] {answer}."
    - "{answer} [is|are] the [writer|writers] of {film}."
    - "Its [writer is|writers are] {answer}."
    - "The [writer|writers] of the {release_year} film {film} [is|are] {answer}."
    - "The writing credit for {film} goes to {answer}."
  "":
    - "{answer} wrote the {release_year} film {film}."
    - "{answer} wrote {film}."
    - "{answer} wrote it."
    - "{answer} wrote {film}, and {directed_by} directed it."
    - "It was {answer} who wrote {film}."

starred_actors:
  starred:
    - "{film} starred {answer}."
    - "{answer} starred in {film}."
    - "It starred {answer}."
    - "The {release_year} film {film} starred {answer}."
    - "{film}, directed by {directed_by}, starred {answer}."
    - "{answer} starred in it."
  stars?\b:
    - "{film} is a {release_year} film starring {answer}."
    - "{film} stars {answer}."
    - "It stars {answer}."
    - "{answer} [stars|star] in {film}."
    - "{film} is a {has_genre} film starring {answer}."
    - "The [star|stars] of {film} [is|are] {answer}."
    - "It stars {answer} and was directed by {directed_by}."
  acted:
    - "{answer} acted in {film}."
    - "{answer} acted in it."
    - "{answer} acted in the {release_year} film {film}."
    - "{answer} acted in {film}, which was directed by {directed_by}."
    - "{answer} acted in the {has_genre} film {film}."
  actors:
    - "The [actor|actors] in {film} [is|are] {answer}."
    - "Its [actor is|actors are] {answer}."
    - "{film} features the [actor|actors] {answer}."
    - "The [actor|actors] in {film}, written by {written_by}, [is|are] {answer}."
  "":
    - "The cast of {film} includes {answer}."
    - "Its cast includes {answer}."
    - "{answer} [appears|appear] in {film}."
    - "{film} features {answer}."
    - "{directed_by} directed {answer} in {film}."
    - "You can see {answer} in {film}."

release_year:
  release year:
    - "The release year of {film} was {answer}."
    - "Its release year was {answer}."
    - "{answer} was the release year of {film}."
    - "The release year of {film}, directed by {directed_by}, was {answer}."
    - "The year of release for {film} was {answer}."
  date:
    - "The release date of {film} was in {answer}."
    - "{film} dates from {answer}."
    - "It dates from {answer}."
    - "The {has_genre} film {film} dates from {answer}."
    - "Its release date was in {answer}."
  c[ao]me out:
    - "{film} came out in {answer}."
    - "It came out in {answer}."
    - "{film}, starring {starred_actors}, came out in {answer}."
    - "The {has_genre} film {film} came out in {answer}."
  year:
    - "{film}, directed by {directed_by}, was released in {answer}."
    - "{film} was released in the year {answer}."
    - "{film} is a {answer} film."
    - "It is a {answer} film."
    - "{film} is a {answer} {has_genre} film."
    - "{film} is a {answer} film written by {written_by}."
  "":
    - "{film} was released in {answer}."
    - "It was released in {answer}."
    - "The {has_genre} film {film} was released in {answer}."
    - "{film} was released in {answer} and stars {starred_actors}."
    - "{film} reached cinemas in {answer}."
    - "{film} opened in {answer}."
    - "It was released in {answer} and directed by {directed_by}."
    - "Audiences first saw {film} in {answer}."

has_genre:
  under:
    - "{film} falls under {answer}."
    - "It falls under {answer}."
    - "{film} falls under the {answer} [genre|genres]."
    - "{film}, from {release_year}, falls under {answer}."
  was the genre:
    - "The [genre|genres] of {film} [was|were] {answer}."
    - "Its [genre was|genres were] {answer}."
    - "{film} was a {answer} film."
    - "{film} was a {answer} film released in {release_year}."
  the genre:
    - "The [genre|genres] of {film} [is|are] {answer}."
    - "Its [genre is|genres are] {answer}."
    - "The [genre|genres] of the {release_year} film {film} [is|are] {answer}."
    - "The [genre|genres] of {film}, directed by {directed_by}, [is|are] {answer}."
  genre:
    - "{film} belongs to the {answer} [genre|genres]."
    - "{film} is in the {answer} [genre|genres]."
    - "It belongs to the {answer} [genre|genres]."
    - "{film} is classed as {answer}."
    - "{film}, written by {written_by}, belongs to the {answer} [genre|genres]."
  movie:
    - "{film} is a {answer} movie."
    - "It is a {answer} movie."
    - "{film} is a {answer} movie starring {starred_actors}."
    - "{film} is a {answer} movie from {release_year}."
  "":
    - "{film} is a {answer} film directed by {directed_by}."
    - "{film} is a {answer} film."
    - "It is a {answer} film."
    - "{film} is a {release_year} {answer} film."
    - "It is a {answer} film written by {written_by}."
    - "{film} is a {answer} film in {in_language}."

in_language:
  spoken|speak:
    - "The [language|languages] spoken in {film} [is|are] {answer}."
    - "{answer} [is|are] spoken in {film}."
    - "The characters in {film} speak {answer}."
    - "Its characters speak {answer}."
    - "{answer} [is|are] spoken in the {release_year} film {film}."
  primary:
    - "The primary [language|languages] of {film} [is|are] {answer}."
    - "Its primary [language is|languages are] {answer}."
    - "{film} is primarily in {answer}."
  main:
    - "The main [language|languages] of {film} [is|are] {answer}."
    - "Its main [language is|languages are] {answer}."
    - "{film} is mainly in {answer}."
  "":
    - "{film} is in {answer}."
    - "It is in {answer}."
    - "{film} is a {release_year} film in {answer}."
    - "{film}, directed by {directed_by}, is in {answer}."
    - "{film} was filmed in {answer}."
    - "The dialogue of {film} is in {answer}."
    - "It is a {has_genre} film in {answer}."

has_tags:
  topics?:
    - "The [topic|topics] of {film} [is|are] {answer}."
    - "Its [topic is|topics are] {answer}."
    - "{film} touches on {answer}."
    - "The {release_year} film {film} touches on {answer}."
  terms?:
    - "The [term|terms] {answer} [applies|apply] to {film}."
    - "The [term|terms] {answer} [applies|apply] to it."
    - "{film} is filed under the [term|terms] {answer}."
  about:
    - "{film} is about {answer}."
    - "It is about {answer}."
    - "{film} is a {release_year} film about {answer}."
    - "{film}, directed by {directed_by}, is about {answer}."
  few words:
    - "In a few words, {film} is associated with {answer}."
    - "{film} can be summed up as {answer}."
    - "It can be summed up as {answer}."
    - "A few words for {film} would be {answer}."
  words:
    - "The [word|words] that [describes|describe] {film} [is|are] {answer}."
    - "{film} can be described by the [word|words] {answer}."
    - "It can be described by the [word|words] {answer}."
    - "People describe {film} with the [word|words] {answer}."
  "":
    - "{film} is tagged with {answer}."
    - "It is tagged with {answer}."
    - "Viewers associate {film} with {answer}."
    - "{film} is a {release_year} film tagged with {answer}."
    - "Its [tag is|tags are] {answer}."

has_imdb_rating:
  rating:
    - "The rating of {film} is {answer}."
    - "Its rating is {answer}."
    - "{film} has a {answer} rating."
    - "{film}, directed by {directed_by}, has a {answer} rating."
  think|opinion:
    - "People think that {film} is {answer}."
    - "Audiences found {film} {answer}."
    - "People think that it is {answer}."
    - "The general opinion is that {film} is {answer}."
  rated?\b:
    - "{film} is rated as {answer}."
    - "Viewers rate it as {answer}."
    - "Viewers rate the {release_year} film {film} as {answer}."
  "":
    - "{film} is considered {answer}."
    - "It is considered {answer}."
    - "{film} is considered a {answer} film."
    - "{film} is regarded as a {answer} {has_genre} film."

has_imdb_votes:
  popularity:
    - "In terms of popularity, {film} is {answer}."
    - "In terms of popularity, it is {answer}."
    - "Going by its votes, {film} is {answer}."
  movie:
    - "{film} is a {answer} movie."
    - "It is a {answer} movie."
    - "{film} is a {answer} movie from {release_year}."
  film:
    - "{film} is a {answer} film."
    - "It is a {answer} film."
    - "{film} is a {answer} film directed by {directed_by}."
  "":
    - "{film} is {answer}."
    - "It is {answer}."
    - "Among viewers, {film} is {answer}."
    - "The {has_genre} film {film} is {answer}."
